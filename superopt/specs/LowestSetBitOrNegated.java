// As LowestSetBit, but for a power of two the result may have either sign.
static boolean accepts(float x, float result) {
  int significand = Float.floatToRawIntBits(x) | 1 << 23;
  int zeros = Integer.numberOfTrailingZeros(significand);
  int exponent = Math.getExponent(x) - 23 + zeros;
  int bits = exponent >= -126 ? exponent + 127 << 23 : 1 << exponent + 149;
  return Float.floatToRawIntBits(zeros == 23 ? Math.abs(result) : result) == bits;
}
