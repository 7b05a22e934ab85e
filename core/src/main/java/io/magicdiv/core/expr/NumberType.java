package io.magicdiv.core.expr;

/** The JVM's four arithmetic types. */
public enum NumberType {
  INT("int", 32),
  LONG("long", 64),
  FLOAT("float", 32),
  DOUBLE("double", 64);

  private final String keyword;
  private final int bits;

  NumberType(String keyword, int bits) {
    this.keyword = keyword;
    this.bits = bits;
  }

  public String keyword() {
    return keyword;
  }

  public int bits() {
    return bits;
  }

  /** Returns how many local variable slots a value takes. */
  public int slots() {
    return bits / 32;
  }

  public boolean isInteger() {
    return this == INT || this == LONG;
  }

  /** Returns {@code value} cut to this width and sign-extended. */
  public long wrap(long value) {
    return bits == 32 ? (int) value : value;
  }
}
