// The scenarios that every target must agree on: the pack's hash, and the request that makes it.
// Every recipe has a row with `preset=small`. Keep each row to a fraction of a second on a PC,
// because an emulated microcontroller runs it too.
//
// After adding a row, or raising a recipe's revision, rewrite the hashes with
//   UPDATE_HASHES=1 cargo test -p ludogen-tests --test targets

{0x9c619b4ca47f7370, "puzzle", .seed = 1, .settings = "preset=small"},
{0xb8862db8b559bcf6, "puzzle", .seed = 18446744073709551615u, .settings = "preset=small\nmechanic=gravity_y:negate"},
{0x155ccd46beb18bb7, "puzzle", .seed = 0, .settings = "levels=1\nmechanic=elasticity:add:1.2\nwidth=14\nheight=10"},
{0x66bae6e10de83bda, "mine", .seed = 1, .settings = "preset=small"},
{0x06e2502bb1aed3bd, "solve", .settings = "preset=small\nmechanic=gravity_y:negate",
 .level = "############\n"
          "#.........X#\n"
          "#.......####\n"
          "#..........#\n"
          "#..........#\n"
          "#..........#\n"
          "#..........#\n"
          "#..........#\n"
          "#S...^^....#\n"
          "############\n"},
{0x0000000000000000, "check", .settings = "preset=small\nmechanic=gravity_y:negate",
 .level = "########\n"
          "#.....X#\n"
          "#......#\n"
          "#......#\n"
          "#......#\n"
          "#S..^..#\n"
          "########\n"},
{0x0000000000000000, "fit", .settings = "preset=small"},
{0x0000000000000000, "solve", .settings = "preset=small\ngame=custom",
 .level = "##########\n"
          "#........#\n"
          "#.......X#\n"
          "#S..^..###\n"
          "##########\n"},
{0x06af1cf1bdff2645, "example.dungeon", .seed = 1, .settings = "preset=small"},
{0xfab8a8cdb276bfbd, "example.dungeon", .seed = 2},
{0x96f5b5259954d146, "lander", .seed = 1, .settings = "preset=small"},
{0xa8dbe5e2d14adfec, "lander", .seed = 2, .settings = "preset=small\nmeasure=paper\ngenerations=1"},
{0x16ab63a470991e28, "metroidvania", .seed = 1, .settings = "preset=small"},
{0x30d6a7dcb0071fff, "maze", .seed = 1, .settings = "preset=small"},
{0xff9444b8cd3b820b, "arcade", .seed = 1, .settings = "preset=small"},
