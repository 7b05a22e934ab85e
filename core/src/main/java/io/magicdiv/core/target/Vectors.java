package io.magicdiv.core.target;

/** The vector instructions that C2 uses for loops. */
public enum Vectors {
  /** Loops are not vectorised, or with instructions on which no vector sequence was measured. */
  NONE,
  AVX2,
  /** Multiplies whole vectors of {@code long}s, which C2 puts to use from JDK 21 on. */
  AVX512
}
