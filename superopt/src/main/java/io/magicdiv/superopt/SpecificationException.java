package io.magicdiv.superopt;

/** A specification does not compile, has the wrong shape, or throws inside its range. */
public final class SpecificationException extends RuntimeException {
  private static final long serialVersionUID = 1;

  SpecificationException(String message) {
    super(message);
  }
}
