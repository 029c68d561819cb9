// Files and text as they reach the page: chosen, dropped or pasted.
import { field, form } from "./dom.js";
import type { TablePicker } from "./picker.js";
import { showStatus } from "./view.js";

type Take = (picker: TablePicker, file: File) => void;

const pastedFile = (text: string): File | undefined => (text.trim() ? new File([text], "pasted.txt") : undefined);

export function acceptFiles(data: TablePicker, recording: TablePicker, take: Take): void {
  const give = (picker: TablePicker, file: File | undefined): void => file && take(picker, file);

  for (const picker of [data, recording]) {
    const [chosen, pasted] = [picker.control("File"), picker.control("Pasted")];
    chosen.addEventListener("change", () => {
      give(picker, chosen.files?.[0]);
      // Otherwise choosing the same file after editing it would not count as a change.
      chosen.value = "";
    });
    pasted.addEventListener("change", () => {
      give(picker, pastedFile(pasted.value));
      pasted.value = "";
    });
  }

  /** The picker under the pointer, or else the one that the page is waiting for. */
  function pickerFor(target: EventTarget | null): TablePicker {
    const awaitsRecording = field("noise").value === "recording" && data.file && !recording.file;
    const box = target instanceof Element ? target.closest(".drop, textarea") : null;
    return [data, recording].find(({ element }) => element.contains(box)) ?? (awaitsRecording ? recording : data);
  }

  for (const type of ["dragover", "dragleave", "drop"] as const) {
    document.addEventListener(type, (event) => {
      event.preventDefault();
      form.classList.toggle("dragging", type === "dragover");
      if (type === "drop") give(pickerFor(event.target), event.dataTransfer?.files[0]);
    });
  }

  document.addEventListener("paste", (event) => {
    const { target, clipboardData } = event;
    if ((target as HTMLInputElement).type === "number" || !clipboardData) return;
    event.preventDefault();
    // The focus stays wherever it last was, so only in a paste box does it say what a paste is meant for.
    const isMeant = target instanceof HTMLTextAreaElement;
    const picker = pickerFor(isMeant ? target : null);
    if (picker.file && !isMeant)
      return showStatus(`To replace ${picker.file.name}, paste into the box under its name.`);
    // Text comes first, because a spreadsheet also puts a picture of the copied cells on the clipboard.
    give(picker, pastedFile(clipboardData.getData("text/plain")) ?? clipboardData.files[0]);
  });
}
