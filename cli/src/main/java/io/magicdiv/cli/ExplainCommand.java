package io.magicdiv.cli;

import io.magicdiv.core.expr.NumberType;
import java.math.BigInteger;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "explain",
    description = "Shows how a divisor is turned into a multiply, and why that is exact.")
final class ExplainCommand extends BaseCommand {
  @Parameters(paramLabel = "D", description = "The divisor, in decimal or as 0x hexadecimal.")
  String divisor = "";

  @Option(names = "--width", paramLabel = "BITS", description = "32 (default) or 64.")
  int width = 32;

  @Option(names = "--unsigned", description = "Read both operands as unsigned.")
  boolean unsigned;

  @Override
  public Integer call() {
    if (width != 32 && width != 64) {
      throw misuse("the width must be 32 or 64, not " + width);
    }
    BigInteger value;
    try {
      String digits = divisor.replace("_", "");
      value =
          digits.contains("0x")
              ? new BigInteger(digits.replaceFirst("^(-?)0x", "$1"), 16)
              : new BigInteger(digits);
    } catch (NumberFormatException e) {
      throw misuse("'" + divisor + "' is not a whole number");
    }
    if (value.signum() == 0) {
      throw misuse("division by zero has no sequence: it throws");
    }
    String kind = (unsigned ? "unsigned " : "signed ") + width + "-bit";
    if (unsigned ? value.signum() < 0 || value.bitLength() > width : value.bitLength() >= width) {
      throw misuse(divisor + " is out of range for " + kind + " division");
    }
    out().println("x / " + value + ", " + kind);
    NumberType type = width == 32 ? NumberType.INT : NumberType.LONG;
    out().print(new Explanation(type, unsigned, type.wrap(value.longValue())).text());
    out().flush();
    return 0;
  }
}
