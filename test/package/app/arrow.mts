// Arrow's own vectors as values and as side values. Arrow's types need skipLibCheck.
import { Float64, Int64, tableFromArrays, Utf8, vectorFromArray } from "apache-arrow";
import { fit, normal, scan } from "nullsift";

const z = vectorFromArray([1.5, null], new Float64());
const sensors = vectorFromArray(["a", null], new Utf8());
const column = tableFromArrays({ z: new Float32Array(2) }).getChild("z");

export const labels: Uint8Array = fit(z, { noise: normal(), by: sensors }).classify(z, { by: sensors });
export const counts = fit(vectorFromArray([1n, 2n], new Int64()), { noise: normal(), by: z });
export const found = column && scan(column, { noise: normal() });
