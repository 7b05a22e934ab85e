package io.magicdiv.core.loop;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.NumberType;
import org.jspecify.annotations.Nullable;

/** An array that is the same on every trip. Two of them may still be one array. */
public final class ArrayRef {
  private final Expr length;
  private final @Nullable EarlyRead read;
  private final @Nullable Access row;

  /**
   * Creates an array that is in a local or a field, or is a row of another, or else is a buffer.
   */
  public ArrayRef(String name, @Nullable EarlyRead read, @Nullable Access row) {
    this.length = Expr.input(name + ".length", NumberType.INT);
    this.read = read;
    this.row = row;
  }

  public Expr length() {
    return length;
  }

  public @Nullable EarlyRead read() {
    return read;
  }

  public @Nullable Access row() {
    return row;
  }
}
