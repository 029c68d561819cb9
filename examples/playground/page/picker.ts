// A file that the user gives, and the choice of its column.
import type { Column } from "nullsift/table";
import type { Table } from "../messages.js";
import { Missing } from "./controls.js";
import { byId, field } from "./dom.js";

let filesSeen = 0;

export class TablePicker {
  private opened?: { id: number; file: File; listed: Promise<void> };
  private readonly columns: HTMLSelectElement;

  constructor(
    private readonly name: "data" | "recording",
    private readonly prompt: string,
    private readonly columnsOf: (file: File) => Promise<Column[]>,
  ) {
    this.columns = field(`${name}Column`);
  }

  open(file: File): void {
    const id = ++filesSeen;
    byId(`${this.name}-name`).textContent = file.name;
    this.offer([]);
    const listed = this.columnsOf(file).then((columns) => {
      if (this.opened?.id === id) this.offer(columns);
    });
    this.opened = { id, file, listed };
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
    const { id, file, listed } = this.opened;
    await listed;
    if (!this.columns.value) throw new Missing(`Choose the column of ${file.name} that holds the values.`);
    const decimal = (field("decimal").value || undefined) as Table["decimal"];
    return { id, file, column: Number(this.columns.value), decimal };
  }
}
