package io.magicdiv.core.generated;

import java.util.SplittableRandom;

/** Writes, from a seed, the Java source of a loop over arrays of the kinds that kernels take. */
final class ArrayLoops {
  static final String FIELDS = "public int f; public long g; public int[] fa;";
  static final String PARAMETERS =
      "(int[] a, int[] b, int[] o, long[] la, long[] lo, byte[] ba, short[] sa, char[] ca, int[][] rows, int from, int n, int p, int q, int d, long ld)";

  private final SplittableRandom random;
  private final boolean offsets;
  private final boolean wide;
  private final boolean narrow;

  private ArrayLoops(long seed) {
    random = new SplittableRandom(seed);
    offsets = random.nextBoolean();
    wide = random.nextInt(3) == 0;
    narrow = random.nextInt(3) == 0;
  }

  /** Returns the body of a method with {@link #PARAMETERS} that returns a {@code long}. */
  static String body(long seed) {
    return new ArrayLoops(seed).body();
  }

  private String body() {
    StringBuilder trip = new StringBuilder(pick("", "", "x = " + integer(1) + ";"));
    for (int count = random.nextInt(4) == 0 ? 2 : 1; count > 0; count--) {
      trip.append(statement()).append('\n');
    }
    String loop =
        pick(
                "for (i = from; i < n; i++) { @ }",
                "for (i = from; i < n; i++) { @ }",
                "for (i = 0; i < o.length; i++) { @ }",
                "for (i = from; i <= n - 2; i++) { @ }",
                "for (i = n - 1; i >= from; i--) { @ }",
                "for (i = from; i < n; i += 2) { @ }",
                "for (i = from; i + 1 < n; i++, u++) { @ }",
                "for (int left = n; left-- > 0; i++) { @ }",
                "if (from <= n) for (i = from; i != n; i++) { @ }",
                "i = from; do { @ } while (++i < n);",
                // As Kotlin writes a closed range.
                "i = from; int last = n - 1; if (i <= last) while (true) { @ if (i == last) break; i++; }",
                "for (int row = 0; row < 2; row++) for (i = from; i < n; i++) { @ }")
            .replace("@", trip);
    String sum = "s * 31L + ls + t * 7 + u" + pick("", " + i", " + x");
    return "int i = 0, x = 1, s = p, t = q, u = p; long ls = ld;\n"
        + pick(
            loop,
            loop,
            "try { " + loop + " } catch (RuntimeException e) { return ~(" + pick(sum, "i") + "); }")
        + "\nreturn "
        + sum
        + ";";
  }

  private String statement() {
    if (wide && random.nextInt(4) > 0) {
      return pick(
              "lo[#] = @;",
              "lo[#] = @;",
              "la[#] = @;",
              "ls += @;",
              "ls ^= @;",
              "ls = Math.max(ls, @);",
              "o[#] = (int) @;")
          .replace("#", index())
          .replace("@", division(true, 2));
    }
    String value =
        pick("@", "@", "(@ + " + integer(1) + ")", "(@ ^ " + division(false, 0) + ")")
            .replace("@", division(false, 2));
    return (narrow && random.nextBoolean()
            ? pick("ba[#] = (byte) @;", "sa[#] = (short) @;", "ca[#] = (char) @;")
            : pick(
                "o[#] = @;",
                "o[#] = @;",
                "o[#] = @;",
                "a[#] = @;",
                "o[#] += @;",
                "o[t++] = @;",
                "rows[1][#] = @;",
                "s += @;",
                "s -= @;",
                "s |= @;",
                "s = Math.min(s, @);",
                "ls += @;",
                "s = s * 31 + @;",
                "o[@ & 255]++;",
                "o[(@ >> 8) + 9]++;",
                "if (@ == 0) s++;",
                "if (@ > p) s += 3; else s--;",
                "x = @; if (x > 255) x = 255; else if (x < q) x = q; o[#] = x;",
                "if (a[#] > p) o[#] = @; else o[#] = 7;",
                "o[#] = @; b[#] = x;"))
        .replace("#", index())
        .replace("@", value);
  }

  private String index() {
    return offsets
        ? pick("i", "i + p", "q + i", "i + 1", "i - from", "u", "n - 1 - i", "i * 2")
        : "i";
  }

  private String division(boolean isLong, int depth) {
    String box = isLong ? "Long" : "Integer";
    String ceiling = Runtime.version().feature() >= 18 ? "Math.ceil" : "Math.floor";
    String divisor =
        switch (random.nextInt(8)) {
          case 0 ->
              pick(
                  "3",
                  "7",
                  "10",
                  "255",
                  "1000",
                  "16",
                  "1000003",
                  isLong ? "86400000000L" : "65537");
          case 1 ->
              pick("b[" + index() + "]", "(b[i] | 1)", isLong ? "(lo[i] >> 30 | 2)" : "(i + 1)");
          case 2 -> pick(isLong ? "g" : "f", "fa.length", "b[7]", "(d + 2)");
          default -> isLong ? pick("ld", "ld", "d") : "d";
        };
    return pick(
            "(@ / #)",
            "(@ / #)",
            "(@ % #)",
            "(@ % #)",
            "Math.floorDiv(@, #)",
            "Math.floorMod(@, #)",
            ceiling + pick("Div(@, #)", "Mod(@, #)"),
            box + ".divideUnsigned(@, #)",
            box + ".remainderUnsigned(@, #)")
        .replace("#", divisor)
        .replace("@", isLong ? longInteger(depth) : integer(depth));
  }

  private String integer(int depth) {
    return switch (random.nextInt(depth > 0 ? 14 : 7)) {
      case 0 -> pick("i", "x", "a[u++]", "fa[i]", "rows[p & 1][i]", "a[b[i] & 1023]");
      case 1, 2, 3, 4, 5, 6 ->
          (narrow
                  ? pick("ba[#]", "(ba[#] & 0xFF)", "sa[#]", "ca[#]")
                  : pick("a[#]", "a[#]", "b[#]", "o[#]"))
              .replace("#", index());
      case 7, 8 ->
          "("
              + integer(depth - 1)
              + pick(
                  " & 0xFFFF",
                  " >>> 1",
                  " >> 20",
                  " * 0x2C1B3C6D",
                  " * 10",
                  " + p",
                  " << q",
                  " ^ f")
              + ")";
      case 9 ->
          "(" + integer(depth - 1) + pick(" + ", " - ", " * ", " ^ ", " >> ") + integer(0) + ")";
      case 10 ->
          pick("Math.abs(@)", "Math.max(@, p)", "(short) @", "(- @)")
              .replace("@", integer(depth - 1));
      case 11 ->
          "("
              + integer(0)
              + pick(" < ", " >= ", " == ", " != ")
              + pick("0", "p", "-9", integer(0))
              + " ? "
              + integer(depth - 1)
              + " : "
              + pick("q", integer(0))
              + ")";
      case 12 -> division(false, depth - 1);
      default -> wide ? "(int) " + longInteger(0) : integer(0);
    };
  }

  private String longInteger(int depth) {
    return switch (random.nextInt(depth > 0 ? 9 : 5)) {
      case 0 -> pick("(long) @", "(@ & 0xFFFFFFFFL)", "((long) @ * b[i])").replace("@", integer(0));
      case 1, 2, 3, 4 -> pick("la[#]", "la[#]", "lo[#]").replace("#", index());
      case 5, 6 ->
          "(" + longInteger(depth - 1) + pick(" >>> 1", " >> 18", " + g", " * 31", " >>> 33") + ")";
      case 7 ->
          pick("Math.abs(@)", "Math.min(@, g)", "(la[i] > g ? @ : 5)")
              .replace("@", longInteger(depth - 1));
      default -> division(true, depth - 1);
    };
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
