package io.magicdiv.cli;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.JavaSource;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Rounding;
import io.magicdiv.core.sequence.Division;
import io.magicdiv.core.sequence.High;
import io.magicdiv.core.sequence.Lanes;
import io.magicdiv.core.sequence.Magic;
import io.magicdiv.core.sequence.Reciprocal;
import io.magicdiv.core.sequence.Sequence;
import io.magicdiv.core.sequence.Shift;
import io.magicdiv.core.sequence.Wide;
import java.util.List;
import java.util.Locale;

/** The text that {@code explain} prints for a divisor other than zero. */
record Explanation(NumberType type, boolean unsigned, long divisor) {
  String text() {
    Expr x = Expr.input("x", type);
    boolean negative = !unsigned && divisor < 0;
    Expr magnitude = Expr.constant(type, negative ? -divisor : divisor);
    boolean power =
        Long.bitCount(type == NumberType.INT ? magnitude.bits() & 0xFFFF_FFFFL : magnitude.bits())
            == 1;
    if (negative && magnitude.bits() < 0) {
      Expr quotient = x.and(x.negate()).ushr(type.bits() - 1);
      return section(
          "minimum",
          quotient,
          "The quotient is 1 for MIN_VALUE, the only x whose lowest set bit is the sign, and else 0.\n");
    }
    if (!power && type == NumberType.LONG && magnitude.bits() < 0) {
      Expr quotient = x.and(x.minus(magnitude).xor(Expr.ofLong(-1))).ushr(63);
      return section(
          "compare",
          quotient,
          "The quotient is 1 if x >= d, and else 0. With d's top bit set, that means x's is set\nand that of x - d is clear.\n");
    }
    StringBuilder text = new StringBuilder(constants(magnitude, power));
    if (negative) {
      text.append(
          "\nx / d = -(x / -d). The rewriter itself leaves negative divisors to the divider.\n");
    }
    Division division = Division.of(unsigned ? Rounding.UNSIGNED : Rounding.TRUNCATE, type);
    for (Sequence sequence : sequences(power)) {
      Expr quotient = division.formula(sequence, x, magnitude).quotient();
      text.append(
          section(sequence.name(), negative ? quotient.negate() : quotient, sequence.proof()));
    }
    return text.toString();
  }

  private List<Sequence> sequences(boolean power) {
    if (power) {
      return List.of(Shift.INSTANCE);
    }
    return type == NumberType.INT
        ? List.of(Wide.PLAIN, Lanes.INSTANCE, Reciprocal.INSTANCE)
        : List.of(High.forRelease(17));
  }

  private String constants(Expr magnitude, boolean power) {
    long log = Magic.log2(magnitude).bits();
    if (power) {
      return "magic: none, for a power of two\nshift: " + log + "\n";
    }
    long magic = (unsigned ? Magic.unsigned(magnitude) : Magic.signed(magnitude)).bits();
    return String.format(
        Locale.ROOT,
        "magic: 0x%X (%s)\nshift: %d, after taking the product's upper %d bits\n",
        magic,
        Long.toUnsignedString(magic),
        unsigned ? log : log - 1,
        type.bits());
  }

  private String section(String name, Expr quotient, String proof) {
    String signature = "static " + type.keyword() + " " + name + "(" + type.keyword() + " x)";
    return "\n" + JavaSource.method(signature, quotient) + "\nWhy it is exact:\n" + proof.indent(2);
  }
}
