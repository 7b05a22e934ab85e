package io.magicdiv.core.loop;

import io.magicdiv.core.expr.NumberType;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * The kinds of array that a model knows. {@code BYTE} stands for {@code boolean} too, as in
 * bytecode.
 */
public enum ElementType {
  BYTE("[B"),
  SHORT("[S"),
  CHAR("[C"),
  INT("[I"),
  LONG("[J"),
  REFERENCE("[Ljava/lang/Object;");

  private final String descriptor;

  ElementType(String descriptor) {
    this.descriptor = descriptor;
  }

  /** Returns the type that an array instruction loads or stores, or null for any other. */
  static @Nullable ElementType of(int opcode) {
    return switch (opcode) {
      case Opcodes.BALOAD, Opcodes.BASTORE -> BYTE;
      case Opcodes.SALOAD, Opcodes.SASTORE -> SHORT;
      case Opcodes.CALOAD, Opcodes.CASTORE -> CHAR;
      case Opcodes.IALOAD, Opcodes.IASTORE -> INT;
      case Opcodes.LALOAD, Opcodes.LASTORE -> LONG;
      case Opcodes.AALOAD -> REFERENCE;
      default -> null;
    };
  }

  /** Returns the descriptor of the array. */
  public String descriptor() {
    return descriptor;
  }

  /** Returns the type that an element has once it is loaded. */
  public NumberType valueType() {
    return this == LONG ? NumberType.LONG : NumberType.INT;
  }

  public boolean isNarrow() {
    return this == BYTE || this == SHORT || this == CHAR;
  }
}
