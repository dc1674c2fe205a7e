;; Answers each turn with 8 random bytes. "x" divides by zero, "l" never ends and "q" exits.
(module
  (import "wasi_snapshot_preview1" "fd_read" (func $read (param i32 i32 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "fd_write" (func $write (param i32 i32 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "random_get" (func $random (param i32 i32) (result i32)))
  (memory 1)
  (data (i32.const 0) "\40\00\00\00\08\00\00\00")
  (func (export "_start") (local $letter i32)
    (loop $turn
      (drop (call $read (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 8)))
      (local.set $letter (i32.load8_u (i32.const 64)))
      (drop (i32.div_u (i32.const 1) (i32.sub (local.get $letter) (i32.const 120))))
      (loop $spin (br_if $spin (i32.eq (local.get $letter) (i32.const 108))))
      (drop (call $random (i32.const 64) (i32.const 8)))
      (drop (call $write (i32.const 1) (i32.const 0) (i32.const 1) (i32.const 8)))
      (br_if $turn (i32.ne (local.get $letter) (i32.const 113))))))
