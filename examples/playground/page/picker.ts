// A file that the user gives, and the choice of its column.
import type { Column } from "nullsift/table";
import type { Table } from "../messages.js";
import type { Analyst } from "../worker/main.js";
import { Missing, readLayout } from "./controls.js";
import { byId, field } from "./dom.js";

let filesSeen = 0;

export class TablePicker {
  private opened?: Table & { listed: Promise<void> };
  private readonly columns: HTMLSelectElement;

  constructor(
    private readonly name: "data" | "recording",
    private readonly prompt: string,
    private readonly columnsOf: Analyst["columnsOf"],
  ) {
    this.columns = field(`${name}Column`);
  }

  open(file: File): void {
    const id = ++filesSeen;
    byId(`${this.name}-name`).textContent = file.name;
    this.offer([]);
    const options = { name: file.name, ...readLayout() };
    const listed = this.columnsOf(file, options).then((columns) => {
      if (this.opened?.id === id) this.offer(columns);
    });
    this.opened = { id, file, options, listed };
  }

  /** Another delimiter or header gives other columns. */
  reopen(): void {
    if (this.opened) this.open(this.opened.file);
  }

  /** As on the command line, a column is chosen for the user only if no other holds numbers. */
  private offer(columns: Column[]): void {
    const options = columns.map(({ name, position }) => new Option(name || `column ${position}`, String(position)));
    const likely = columns.length === 1 ? columns : columns.filter(({ kind }) => kind === "numbers");
    this.columns.replaceChildren(new Option("Choose…", ""), ...options);
    this.columns.value = likely.length === 1 ? String(likely[0].position) : "";
    this.columns.disabled = columns.length === 0;
  }

  async read(): Promise<Table> {
    if (!this.opened) throw new Missing(this.prompt);
    const { id, file, options, listed } = this.opened;
    await listed;
    if (!this.columns.value) throw new Missing(`Choose the column of ${file.name} that holds the values.`);
    return { id, file, options: { ...options, column: Number(this.columns.value) } };
  }
}
