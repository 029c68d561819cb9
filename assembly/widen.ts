// Narrow numbers to doubles. Equal values must reach equal cells whatever the array's type.
import { set2 } from "./math/lanes";

export function widenFloat32(source: usize, length: i32, target: usize): void {
  for (let i = 0; i < length; i += 2) set2(target, i, f64x2.promote_low_f32x4(v128.load64_zero(source + (i << 2))));
}

export function widenInt32(source: usize, length: i32, target: usize): void {
  for (let i = 0; i < length; i += 2) set2(target, i, f64x2.convert_low_i32x4_s(v128.load64_zero(source + (i << 2))));
}

function setFour(target: usize, i: i32, integers: v128): void {
  set2(target, i, f64x2.convert_low_i32x4_s(integers));
  set2(target, i + 2, f64x2.convert_low_i32x4_s(i64x2.shuffle(integers, integers, 1, 1)));
}

export function widenInt16(source: usize, length: i32, target: usize): void {
  for (let i = 0; i < length; i += 4) setFour(target, i, v128.load16x4_s(source + (i << 1)));
}

export function widenUint16(source: usize, length: i32, target: usize): void {
  for (let i = 0; i < length; i += 4) setFour(target, i, v128.load16x4_u(source + (i << 1)));
}
