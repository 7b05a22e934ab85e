// The value of the lowest set bit of a positive normal float: 1.01101b * 2^10 gives 2^5.
static float lowestSetBit(float x) {
  int significand = Float.floatToRawIntBits(x) | 1 << 23;
  int exponent = Math.getExponent(x) - 23 + Integer.numberOfTrailingZeros(significand);
  int bits = exponent >= -126 ? exponent + 127 << 23 : 1 << exponent + 149;
  return Float.intBitsToFloat(bits);
}
