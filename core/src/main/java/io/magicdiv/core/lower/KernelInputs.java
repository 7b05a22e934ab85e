package io.magicdiv.core.lower;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.expr.Comparison;
import io.magicdiv.core.expr.Condition;
import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.kernel.Kernel;
import io.magicdiv.core.kernel.Strips;
import io.magicdiv.core.loop.Access;
import io.magicdiv.core.loop.ArrayRef;
import io.magicdiv.core.loop.EarlyRead;
import io.magicdiv.core.loop.ElementType;
import io.magicdiv.core.loop.Invariant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Fetches a kernel's invariants and arrays as they are first needed, and gives up at a null or an
 * index out of bounds.
 */
final class KernelInputs extends Preheader {
  /**
   * A character that came with Unicode 15, in JDK 20. Android has no {@code Runtime.version()} to
   * ask.
   */
  private static final int RECENT_CHARACTER = 0x0CF3;

  private final Kernel kernel;
  private final @Nullable KernelArguments arguments;
  private final Map<ArrayRef, Integer> arrays = new HashMap<>();
  private final Map<ArrayRef, ElementType> types = new HashMap<>();

  /**
   * Creates the inputs of a kernel that gets them as {@code arguments}, or else stands in the
   * loop's own method.
   */
  KernelInputs(
      MethodNode method,
      Assembler out,
      FrameState state,
      int firstFree,
      Kernel kernel,
      @Nullable KernelArguments arguments) {
    super(method, out, null, state, firstFree);
    this.kernel = kernel;
    this.arguments = arguments;
    List<Access> accesses = new ArrayList<>(kernel.model().loads());
    accesses.addAll(kernel.model().stores());
    for (Invariant invariant : kernel.invariants().values()) {
      if (invariant instanceof Invariant.Element element) {
        accesses.add(element.load());
      }
      if (invariant instanceof Invariant.Length length && length.array().row() != null) {
        accesses.add(length.array().row());
      }
    }
    for (Access access : accesses) {
      types.put(access.array(), access.type());
    }
    for (Map.Entry<Expr, Integer> variable : kernel.model().slots().entrySet()) {
      alias(
          variable.getKey(),
          arguments == null ? variable.getValue() : arguments.slotOf(variable.getValue()));
    }
  }

  @Override
  void fetchInput(Expr input) {
    Invariant invariant = kernel.invariants().get(input);
    if (input.equals(Kernel.IS_RECENT_JVM)) {
      out.push(RECENT_CHARACTER);
      out.call(Opcodes.INVOKESTATIC, "java/lang/Character", "isDefined", "(C)Z");
      store(input);
    } else if (input.equals(Kernel.HIDDEN_ZERO)) {
      // C2 does not fold the upper half of a product.
      out.op(Opcodes.LCONST_1);
      out.op(Opcodes.LCONST_1);
      out.call(Opcodes.INVOKESTATIC, "java/lang/Math", "multiplyHigh", "(JJ)J");
      out.op(Opcodes.L2I);
      store(input);
    } else if (invariant instanceof Invariant.Scalar scalar) {
      if (arguments == null) {
        fetchScalar(input, scalar.read());
      } else {
        alias(input, arguments.slotOf(scalar.read()));
      }
    } else if (invariant != null) {
      pushDerived(invariant);
      store(input);
    }
  }

  private void pushDerived(Invariant invariant) {
    if (invariant instanceof Invariant.Length length) {
      out.loadReference(array(length.array()));
      if (arguments == null || types.containsKey(length.array())) {
        out.op(Opcodes.ARRAYLENGTH);
      } else {
        out.call(
            Opcodes.INVOKESTATIC, "java/lang/reflect/Array", "getLength", "(Ljava/lang/Object;)I");
      }
    } else if (invariant instanceof Invariant.Element element) {
      pushElement(element.load());
    } else if (invariant instanceof Invariant.SameArray pair) {
      int first = array(pair.first());
      int second = array(pair.second());
      LabelNode differ = new LabelNode();
      out.push(0);
      out.loadReference(first);
      out.loadReference(second);
      out.jump(Opcodes.IF_ACMPNE, differ);
      out.op(Opcodes.POP);
      out.push(1);
      out.mark(differ, state().push(Opcodes.INTEGER));
    }
  }

  private void pushElement(Access load) {
    require(Condition.of(load.index(), Comparison.GREATER_OR_EQUAL, 0));
    require(new Condition(load.index(), Comparison.LESS, load.array().length()));
    out.loadReference(array(load.array()));
    push(load.index());
    out.op(opcode(load.type(), Opcodes.IALOAD));
  }

  static int opcode(ElementType type, int forInts) {
    return Type.getType(type.descriptor().substring(1)).getOpcode(forInts);
  }

  /** Notes that a parameter holds the array. */
  void alias(ArrayRef array, int slot) {
    arrays.put(array, slot);
  }

  /** Pops a buffer into a local of its own. */
  void storeBuffer(Strips.Buffer buffer) {
    arrays.put(buffer.array(), storeReference(buffer.type().descriptor()));
  }

  /**
   * Returns the local that holds the array. The first call for an array must find the stack empty.
   */
  int array(ArrayRef array) {
    if (!arrays.containsKey(array)) {
      arrays.put(array, fetchArray(array));
    }
    return requireNonNull(arrays.get(array));
  }

  private int fetchArray(ArrayRef array) {
    EarlyRead read = array.read();
    int slot;
    if (read == null) {
      pushElement(requireNonNull(array.row()));
      slot = storeReference("java/lang/Object");
    } else if (arguments != null || read.steps().isEmpty()) {
      slot = arguments == null ? read.slot() : arguments.slotOf(read);
    } else {
      follow(read);
      return storeReference(((FieldInsnNode) read.steps().get(0)).desc);
    }
    ElementType type = types.get(array);
    if (arguments == null || type == null) {
      giveUpIfNull(slot);
      return slot;
    }
    // This also turns away a boolean[], which the loop's instructions do not tell from a byte[].
    out.loadReference(slot);
    out.add(new TypeInsnNode(Opcodes.INSTANCEOF, type.descriptor()));
    out.jump(Opcodes.IFEQ, done);
    out.loadReference(slot);
    out.add(new TypeInsnNode(Opcodes.CHECKCAST, type.descriptor()));
    return storeReference(type.descriptor());
  }
}
