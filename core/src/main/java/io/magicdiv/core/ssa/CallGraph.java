package io.magicdiv.core.ssa;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.scan.MalformedClassException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The calls among the methods of one class. Other classes are never loaded, so they are unknown.
 */
public final class CallGraph {
  private static final int MAX_CALLER_DEPTH = 3;
  private static final int MAX_CALLERS = 4;
  private static final Set<String> CALLED_BY_JDK =
      Set.of("toString", "hashCode", "equals", "compareTo", "compute");
  private static final List<String> FUNCTIONS =
      List.of(
          "java/util/function/",
          "java/lang/Runnable",
          "Callable",
          "Comparator",
          "java/lang/reflect/",
          "java/lang/invoke/");

  private final ClassNode type;
  private final EnclosingClass owner;
  private final Budget budget;
  private final Map<String, MethodNode> methods = new HashMap<>();
  private final Map<String, Set<MethodNode>> callers = new HashMap<>();
  private final Map<String, BitSet> constants = new HashMap<>();

  /** Creates the graph of a class. A method that was read without its code counts as unknown. */
  public CallGraph(ClassNode type, Budget budget) {
    this.type = type;
    this.owner = new EnclosingClass(type);
    this.budget = budget;
    for (MethodNode method : type.methods) {
      methods.put(method.name + method.desc, method);
      for (AbstractInsnNode instruction : method.instructions) {
        if (instruction instanceof MethodInsnNode call && call.owner.equals(type.name)) {
          callers.putIfAbsent(call.name + call.desc, new LinkedHashSet<>());
          requireNonNull(callers.get(call.name + call.desc)).add(method);
        }
      }
    }
  }

  /**
   * Returns whether the method's calls might lead back to it. Of code in other classes, that is a
   * guess.
   */
  public boolean mayRecurse(MethodNode start) {
    Set<MethodNode> reached = new HashSet<>();
    Deque<MethodNode> pending = new ArrayDeque<>(List.of(start));
    while (!pending.isEmpty()) {
      MethodNode method = pending.pop();
      budget.spend(method.instructions.size() / 4);
      for (AbstractInsnNode instruction : method.instructions) {
        if (instruction instanceof MethodInsnNode call) {
          MethodNode callee = certainCallee(call);
          if (callee == null
              ? mayCallBack(call, start.name)
              : callee.name.equals(start.name) && callee.desc.equals(start.desc)) {
            return true;
          }
          if (callee != null && reached.add(callee)) {
            pending.add(callee);
          }
        }
      }
    }
    return false;
  }

  /**
   * Taken to be harmless are accessors, and calls of the JDK that involve no function. Nothing
   * calls {@code main} back.
   */
  private static boolean mayCallBack(MethodInsnNode call, String method) {
    if (method.equals("main")
        || method.equals("<clinit>")
        || call.owner.startsWith("kotlin/jvm/internal/")
        || call.owner.startsWith("kotlin/internal/")) {
      return false;
    }
    boolean suspect =
        call.name.equals(method)
                && call.getOpcode() != Opcodes.INVOKESTATIC
                && !call.owner.equals("java/lang/Object")
            || CALLED_BY_JDK.contains(method);
    for (String function : FUNCTIONS) {
      suspect |= call.owner.contains(function) || call.desc.contains(function);
    }
    boolean accessor =
        call.desc.startsWith("()")
            && (call.name.startsWith("get")
                || call.name.startsWith("is")
                || call.name.equals("size")
                || call.name.equals("length"));
    return suspect || !accessor && !call.owner.startsWith("java/") && !call.owner.startsWith("[");
  }

  private @Nullable MethodNode certainCallee(MethodInsnNode call) {
    MethodNode callee = call.owner.equals(type.name) ? methods.get(call.name + call.desc) : null;
    boolean fixed =
        callee != null
            && callee.instructions.size() > 0
            && (call.getOpcode() == Opcodes.INVOKESPECIAL
                || (callee.access & (Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL))
                    != 0
                || (type.access & Opcodes.ACC_FINAL) != 0);
    return fixed ? callee : null;
  }

  /**
   * Returns whether a caller in this class passes constants in all those slots, so that inlining
   * would show them to the JIT.
   */
  public boolean getsConstants(MethodNode method, @Nullable BitSet slots) {
    return getsConstants(method, slots, MAX_CALLER_DEPTH);
  }

  private boolean getsConstants(MethodNode method, @Nullable BitSet slots, int depth) {
    if (slots == null || slots.isEmpty()) {
      return slots != null;
    }
    BitSet missing = (BitSet) slots.clone();
    missing.andNot(constantSlots(method, depth));
    return missing.isEmpty();
  }

  private BitSet constantSlots(MethodNode method, int depth) {
    String id = method.name + method.desc;
    BitSet slots = constants.get(id);
    if (slots != null) {
      return slots;
    }
    slots = new BitSet();
    constants.put(id, slots);
    List<MethodNode> all =
        new ArrayList<>(depth == 0 ? Set.of() : callers.getOrDefault(id, Set.of()));
    for (MethodNode caller : all.subList(0, Math.min(all.size(), MAX_CALLERS))) {
      for (Value call : calls(caller, id)) {
        int slot = 0;
        for (Value argument : call.operands) {
          slots.set(
              slot, slots.get(slot) || getsConstants(caller, argument.parameterSlots(), depth - 1));
          slot += argument.getSize();
        }
      }
    }
    return slots;
  }

  private List<Value> calls(MethodNode caller, String id) {
    List<Value> calls = new ArrayList<>();
    try {
      for (Block block : new SsaMethod(owner, caller, budget).blocks()) {
        for (Value value : block.values) {
          if (value.instruction instanceof MethodInsnNode call
              && call.owner.equals(type.name)
              && id.equals(call.name + call.desc)) {
            calls.add(value);
          }
        }
      }
    } catch (UnsupportedFlowException | MalformedClassException e) {
      return List.of();
    }
    return calls;
  }
}
