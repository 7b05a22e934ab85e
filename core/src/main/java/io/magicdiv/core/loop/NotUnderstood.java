package io.magicdiv.core.loop;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** The loop holds something that a model cannot express. The message says what, in words. */
public final class NotUnderstood extends Exception {
  static final String TOO_LARGE = "it is too large";
  static final String NOT_INTEGER = "it does more than integer arithmetic on arrays";
  static final String NOT_COUNTED = "it does not count in fixed steps to a fixed bound";
  static final String MOVING_ARRAY = "it takes another array on each trip";
  static final String SOME_TRIPS = "it stores on only some trips";
  static final String SAME_ELEMENT = "a trip uses an element again that it has stored";
  static final String FIELD = "it reads a field that might change, or wait for an initialiser";

  private static final long serialVersionUID = 1;

  NotUnderstood(String cause) {
    super(cause, null, false, false);
  }

  static void require(boolean condition, String cause) throws NotUnderstood {
    if (!condition) {
      throw new NotUnderstood(cause);
    }
  }

  static <T> T known(@Nullable T value, String cause) throws NotUnderstood {
    require(value != null, cause);
    return requireNonNull(value);
  }
}
