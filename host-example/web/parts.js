// Parts: the named grids, tables and texts that jobs take and give.

const [GRID, TABLE, RECORD, TEXT] = [0, 1, 2, 3];

export const isNumeric = (part) => [TABLE, RECORD].includes(part.kind);
export const cells = (part) => new Float64Array(part.data.buffer);

const part = (name, kind, width, text) => ({ name, kind, width, columns: "", data: new TextEncoder().encode(text) });
export const textPart = (name, text) => part(name, TEXT, 0, text);
export const gridPart = (name, rows) => part(name, GRID, rows[0].length, rows.join(""));

const find = (parts, name) => parts.find((part) => part.name === name);

export const text = (parts, name) => new TextDecoder().decode(find(parts, name)?.data);

// A grid's rows, or none.
export function grid(parts, name) {
  const [tiles, width] = [text(parts, name), find(parts, name)?.width ?? 1];
  return Array.from({ length: tiles.length / width }, (_, y) => tiles.slice(y * width, (y + 1) * width));
}

// A table's rows as objects, or none.
export function table(parts, name) {
  const part = find(parts, name);
  if (!part || !isNumeric(part)) return [];
  const [columns, numbers] = [part.columns.split(",").map((column) => column.split(":")[0]), cells(part)];
  const row = (y) => Object.fromEntries(columns.map((column, x) => [column, numbers[y * columns.length + x]]));
  return Array.from({ length: numbers.length / columns.length }, (_, y) => row(y));
}

// The items of a list, such as `levels`, each as its own parts.
export function groups(parts, list) {
  const items = [];
  for (const part of parts) {
    const [first, index, ...rest] = part.name.split("/");
    if (first === list && /^\d{1,4}$/.test(index)) (items[index] ??= []).push({ ...part, name: rest.join("/") });
  }
  return items.filter(Boolean);
}
