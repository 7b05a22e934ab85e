package io.magicdiv.core.scan;

/** The bytes are not a class file that a JVM would accept. */
public final class MalformedClassException extends Exception {
  private static final long serialVersionUID = 1;

  public MalformedClassException(String message) {
    super(message);
  }
}
