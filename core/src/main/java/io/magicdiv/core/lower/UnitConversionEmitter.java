package io.magicdiv.core.lower;

import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Rounding;
import io.magicdiv.core.ssa.DivisionKind;
import io.magicdiv.core.ssa.Site;
import io.magicdiv.core.ssa.UnitConversion;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/** Turns conversions of time units into plain divisions by a literal, which the JIT reduces. */
public final class UnitConversionEmitter {
  private UnitConversionEmitter() {}

  /** Edits the method, and returns the new divisions as sites, numbered from {@code firstIndex}. */
  public static List<Site> replace(
      MethodNode method, List<UnitConversion> conversions, int firstIndex) {
    Map<AbstractInsnNode, UnitConversion> byCall = new HashMap<>();
    for (UnitConversion conversion : conversions) {
      byCall.put(conversion.call(), conversion);
    }
    List<Site> sites = new ArrayList<>();
    int line = 0;
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      line = instruction instanceof LineNumberNode number ? number.line : line;
      UnitConversion conversion = byCall.get(instruction);
      if (conversion != null) {
        DivisionKind operation =
            new DivisionKind(
                "TimeUnit." + conversion.call().name,
                Rounding.TRUNCATE,
                false,
                NumberType.LONG,
                NumberType.LONG,
                NumberType.LONG,
                1);
        sites.add(
            new Site(
                firstIndex + sites.size(),
                replace(method.instructions, conversion),
                operation,
                line));
      }
    }
    method.maxStack += 2;
    return sites;
  }

  private static AbstractInsnNode replace(InsnList instructions, UnitConversion conversion) {
    InsnList code = new InsnList();
    if (conversion.unitReads().isEmpty()) {
      code.add(new InsnNode(conversion.takesTwoUnits() ? Opcodes.POP : Opcodes.NOP));
      code.add(new InsnNode(Opcodes.DUP2_X1));
      code.add(new InsnNode(Opcodes.POP2));
      code.add(new InsnNode(Opcodes.POP));
    }
    // A read may be all that a line or a try block holds, so something must stay in its place.
    for (AbstractInsnNode read : conversion.unitReads()) {
      instructions.set(read, new InsnNode(Opcodes.NOP));
    }
    code.add(new LdcInsnNode(conversion.ratio()));
    instructions.insertBefore(conversion.call(), code);
    AbstractInsnNode division = new InsnNode(Opcodes.LDIV);
    instructions.set(conversion.call(), division);
    return division;
  }
}
