package io.magicdiv.core;

import org.objectweb.asm.tree.MethodNode;

/** The sizes at which HotSpot treats a method differently. */
final class Limits {
  /** C2 inlines no hot method above this size. */
  static final int INLINED = 325;

  /** The JIT compiles no method above this size. */
  static final int COMPILED = 8_000;

  /** Analysis keeps a copy of the frame for each block. */
  private static final int FRAME_SLOTS = 1_024;

  private Limits() {}

  static boolean isTooLarge(MethodNode method, int codeLength) {
    return codeLength > COMPILED || method.maxLocals + method.maxStack > FRAME_SLOTS;
  }
}
