package io.magicdiv.core.expr;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/** Prints expression graphs as Java. */
public final class JavaSource {
  private final Map<Expr, String> variables = new HashMap<>();

  private JavaSource() {}

  /** Returns the graph as one expression, with shared values repeated. */
  public static String expression(Expr root) {
    return new JavaSource().text(root);
  }

  /** Returns a method with the given head that returns the graph's value. */
  public static String method(String signature, Expr root) {
    return signature + " {\n  " + String.join("\n  ", statements(root)) + "\n}\n";
  }

  /** Returns a method body: one declaration for each shared value, then the return statement. */
  private static List<String> statements(Expr root) {
    JavaSource source = new JavaSource();
    Set<Expr> shared = Graphs.sharedNodes(List.of(root));
    List<String> lines = new ArrayList<>();
    for (Expr node : Graphs.nodes(List.of(root))) {
      if (shared.contains(node)) {
        String name = "t" + (lines.size() + 1);
        lines.add(node.type().keyword() + " " + name + " = " + source.text(node) + ";");
        source.variables.put(node, name);
      }
    }
    lines.add("return " + source.text(root) + ";");
    return lines;
  }

  private String text(Expr node) {
    String variable = variables.get(node);
    if (variable != null) {
      return variable;
    }
    List<Expr> operands = node.operands();
    if (operands.isEmpty()) {
      return node.isConstant() ? literal(node) : node.name();
    }
    Operator.JdkMethod method = node.operator().method(operands.get(0).type());
    if (method != null) {
      StringJoiner call =
          new StringJoiner(", ", method.simpleClassName() + "." + method.name() + "(", ")");
      for (Expr operand : operands) {
        call.add(text(operand));
      }
      return call.toString();
    }
    String first = operand(operands.get(0));
    if (node.operator() == Operator.CONVERT) {
      return "(" + node.type().keyword() + ") " + first;
    }
    String symbol = node.operator().symbol();
    return operands.size() == 1
        ? symbol + first
        : first + " " + symbol + " " + operand(operands.get(1));
  }

  private String operand(Expr node) {
    boolean atomic =
        node.operands().isEmpty()
            || variables.containsKey(node)
            || node.operator() == Operator.CONVERT
            || node.operator().method(node.type()) != null;
    return atomic ? text(node) : "(" + text(node) + ")";
  }

  private static String literal(Expr constant) {
    long bits = constant.bits();
    boolean small = bits > -65_535 && bits < 65_535;
    return switch (constant.type()) {
      case INT -> small ? Long.toString(bits) : String.format("0x%X", (int) bits);
      case LONG -> small ? bits + "L" : String.format("0x%XL", bits);
      case FLOAT -> {
        float value = Float.intBitsToFloat((int) bits);
        yield Float.isFinite(value)
            ? Float.toHexString(value) + "f"
            : String.format("Float.intBitsToFloat(0x%X)", (int) bits);
      }
      case DOUBLE -> Double.toHexString(Double.longBitsToDouble(bits));
    };
  }
}
