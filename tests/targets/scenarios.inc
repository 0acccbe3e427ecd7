// The scenarios that every target must agree on: the pack's hash, and the request that makes it.
// Every recipe has a row with `preset=small`. Keep each row to a fraction of a second on a PC,
// because an emulated microcontroller runs it too.
//
// After adding a row, or raising a recipe's revision, rewrite the hashes with
//   UPDATE_HASHES=1 cargo test -p ludogen-tests --test targets

{0x588c4493fd2c7783, "puzzle", .seed = 1, .settings = "preset=small"},
{0x3fd2036c1dd1bc44, "puzzle", .seed = 18446744073709551615u, .settings = "preset=small\nmechanic=gravity_y:negate"},
{0x4a6afd8db4f6a09c, "puzzle", .seed = 0, .settings = "levels=1\nmechanic=elasticity:add:1.2\nwidth=14\nheight=10"},
{0x09b39df7e50f8d7c, "mine", .seed = 1, .settings = "preset=small"},
{0xeca2e8c1e69b1300, "solve", .settings = "preset=small\nmechanic=gravity_y:negate",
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
{0xc7cd47c2527bc11e, "check", .settings = "preset=small\nmechanic=gravity_y:negate",
 .level = "########\n"
          "#.....X#\n"
          "#......#\n"
          "#......#\n"
          "#......#\n"
          "#S..^..#\n"
          "########\n"},
{0x0e953025fa241978, "repair", .settings = "preset=small",
 .level = "#######\n"
          "#.....#\n"
          "#..#..#\n"
          "#..#..#\n"
          "#S.#.X#\n"
          "#######\n"},
{0x087f2ed80819faee, "gallery", .seed = 1, .settings = "preset=small\nrecipe=example.dungeon"},
{0x35b385ffc235a0bf, "tiny", .seed = 1, .settings = "preset=small"},
{0x559eeecc4994a44d, "tiny", .seed = 2, .settings = "mechanic=gravity_y:negate"},
{0xb5fe0e6cc93baf86, "fit", .settings = "preset=small"},
{0x263d78d441fc586f, "solve", .settings = "preset=small\ngame=custom",
 .level = "##########\n"
          "#........#\n"
          "#.......X#\n"
          "#S..^..###\n"
          "##########\n"},
{0x06af1cf1bdff2645, "example.dungeon", .seed = 1, .settings = "preset=small"},
{0xfab8a8cdb276bfbd, "example.dungeon", .seed = 2},
{0x0c2266f03baeb1a9, "lander", .seed = 1, .settings = "preset=small"},
{0x09889a1399079ce3, "lander", .seed = 2, .settings = "preset=small\nmeasure=paper\ngenerations=1"},
{0x16ab63a470991e28, "metroidvania", .seed = 1, .settings = "preset=small"},
{0x1857a2ce63305088, "world", .seed = 1, .settings = "preset=small"},
{0x529670bd5c219c86, "maze", .seed = 1, .settings = "preset=small"},
{0xe28aad920ae7eb26, "arcade", .seed = 1, .settings = "preset=small"},
