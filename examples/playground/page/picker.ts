// A file that the user gives, how it is read, and the choice of its column.
import type { Column, TableOptions } from "nullsift/table";
import type { Listing, Table } from "../messages.js";
import type { Analyst } from "../worker/main.js";
import { Missing } from "./advice.js";
import { byId, field } from "./dom.js";

const LAYOUT = ["Delimiter", "Decimal", "Quotes", "Header"] as const;
type Control = "File" | "Pasted" | "Column" | "By" | "Names" | (typeof LAYOUT)[number];

/** The names of the columns to choose at once. */
export interface Wanted {
  column?: string;
  by?: string;
}

let filesSeen = 0;

const titleOf = ({ name, position }: Column): string => name || `column ${position}`;

function fill(select: HTMLInputElement, blank: string, columns: Column[], chosen?: Column): void {
  const options = columns.map((column) => new Option(titleOf(column), String(column.position)));
  select.replaceChildren(new Option(blank, ""), ...options);
  select.value = String(chosen?.position ?? "");
  select.disabled = columns.length === 0;
}

export class TablePicker {
  readonly element: HTMLElement;
  private opened?: Table & { listed: Promise<Listing> };

  /** Fills the element called `name` with controls whose names start with it. `prompt` asks for the file. */
  constructor(
    private readonly name: "data" | "recording",
    private readonly listTable: Analyst["listTable"],
    private readonly prompt: string,
  ) {
    this.element = byId(name);
    this.element.append(document.importNode(byId<HTMLTemplateElement>("picker").content, true));
    for (const control of this.element.querySelectorAll<HTMLInputElement>("[name]")) control.name = name + control.name;
    for (const control of LAYOUT) this.control(control).addEventListener("input", () => this.reopen());
    // Noise alone has no signal for a side variable to hint at.
    (this.element.querySelector(".side") as HTMLElement).hidden = name === "recording";
    this.control("By").addEventListener("input", () => (this.control("Names").checked = false));
  }

  get file(): File | undefined {
    return this.opened?.file;
  }

  control(name: Control): HTMLInputElement {
    return field(this.name + name);
  }

  /** The layout that was set for the last file does not apply to this one. */
  open(file: File, wanted?: Wanted): void {
    for (const control of LAYOUT) this.control(control).value = "";
    this.element.querySelector(".drop b")?.replaceChildren(file.name);
    this.list(file, wanted);
  }

  async read(): Promise<Table> {
    if (!this.opened) throw new Missing(this.prompt);
    const { id, file, options, listed } = this.opened;
    if ((await listed).mayHaveDecimalCommas) throw this.askAboutCommas(file);
    const column = Number(this.control("Column").value);
    if (!column) throw new Missing(`Choose the column of ${file.name} that holds the values.`);
    const by = Number(this.control("By").value);
    if (!by) return { id, file, options: { ...options, column } };
    const byKind = this.control("Names").checked ? "groups" : undefined;
    return { id, file, options: { ...options, column, by, byKind }, sideName: titleOf((await listed).columns[by - 1]) };
  }

  /** Another delimiter or header gives other columns. */
  private reopen(): void {
    if (this.opened) this.list(this.opened.file);
  }

  private list(file: File, wanted?: Wanted): void {
    const id = ++filesSeen;
    const [delimiter, decimal, quotes, header] = LAYOUT.map((control) => this.control(control).value || undefined);
    const options = {
      name: file.name,
      delimiter,
      decimal,
      quotes: quotes && false,
      header: header && Number(header),
    } as TableOptions;
    this.offer([]);
    const listed = this.listTable(file, options).then((listing) => {
      if (this.opened?.id === id && !listing.mayHaveDecimalCommas) this.offer(listing.columns, wanted);
      return listing;
    });
    this.opened = { id, file, options, listed };
  }

  /** As on the command line, a column is chosen for the user only if no other holds numbers. */
  private offer(columns: Column[], wanted: Wanted = {}): void {
    const isLikely = ({ name, kind }: Column): boolean => (wanted.column ? name === wanted.column : kind === "numbers");
    const likely = columns.length === 1 ? columns : columns.filter(isLikely);
    const side = columns.find(({ name }) => name === wanted.by);
    fill(this.control("Column"), "Choose…", columns, likely.length === 1 ? likely[0] : undefined);
    fill(this.control("By"), "none", columns.length > 1 ? columns : [], side);
    this.control("Names").checked = false;
  }

  private askAboutCommas({ name }: File): Missing {
    const use = (mark: string) => (): void => {
      this.control("Decimal").value = mark;
      this.reopen();
    };
    return new Missing(`Are the commas in ${name} decimal commas, so that 0,5 is one half?`, [
      { label: "Yes, it is one column", apply: use(",") },
      { label: "No, they part two columns", apply: use(".") },
    ]);
  }
}
