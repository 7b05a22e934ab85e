package io.magicdiv.core.loop;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** The loop holds something that a model cannot express. */
final class NotUnderstood extends Exception {
  private static final long serialVersionUID = 1;

  NotUnderstood() {
    super(null, null, false, false);
  }

  static void require(boolean condition) throws NotUnderstood {
    if (!condition) {
      throw new NotUnderstood();
    }
  }

  static <T> T known(@Nullable T value) throws NotUnderstood {
    require(value != null);
    return requireNonNull(value);
  }
}
