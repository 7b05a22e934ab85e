package app;

/** Some modules exclude this class. */
class Listed {
  static void scale(int[] values, int by) {
    for (int i = 0; i < values.length; i++) {
      values[i] /= by;
    }
  }
}
