import { saveFile } from "../browser/save-file.js";
import { fetchApi } from "./http.js";

/**
 * Save what a route answers. Unlike with a plain link, a refusal can be shown.
 * @param {string} path  under the API
 * @param {string} name
 */
export async function download(path, name) {
  saveFile(await fetchApi(path, {}, (response) => response.blob()), name);
}
