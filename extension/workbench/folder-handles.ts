// Remembers which folder each local project is in. Only IndexedDB can hold a folder's handle.

const HANDLES = "handles";

const settled = <T>(request: IDBRequest<T>): Promise<T> =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function handles(mode: IDBTransactionMode): Promise<IDBObjectStore> {
  const opening = indexedDB.open("folders", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(HANDLES, { keyPath: "id" });
  return (await settled(opening)).transaction(HANDLES, mode).objectStore(HANDLES);
}

interface Entry {
  id: string;
  folder: FileSystemDirectoryHandle;
}

/** The id of the project in `folder`, which is the same each time that it is opened. */
export async function idOfFolder(folder: FileSystemDirectoryHandle): Promise<string> {
  let id: string = crypto.randomUUID();
  for (const entry of await settled<Entry[]>((await handles("readonly")).getAll())) {
    if (await entry.folder.isSameEntry(folder)) id = entry.id;
  }
  await settled((await handles("readwrite")).put({ id, folder } satisfies Entry));
  return id;
}

export const folderOf = async (id: string): Promise<FileSystemDirectoryHandle | undefined> =>
  (await settled<Entry | undefined>((await handles("readonly")).get(id)))?.folder;
