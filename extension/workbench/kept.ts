// Keeps what is typed: for this tab across reloads, and as the start of the next one.

type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

const fields = () => document.querySelectorAll<Field>("[data-kept]");

export function keep(): void {
  for (const { id, value } of fields()) {
    for (const storage of [sessionStorage, localStorage]) storage.setItem(id, value);
  }
}

export function restore(): void {
  for (const field of fields()) {
    field.value = sessionStorage.getItem(field.id) ?? localStorage.getItem(field.id) ?? field.value;
  }
}
