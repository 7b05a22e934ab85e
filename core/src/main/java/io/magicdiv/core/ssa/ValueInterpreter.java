package io.magicdiv.core.ssa;

import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Operator;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.BasicVerifier;
import org.objectweb.asm.tree.analysis.Interpreter;

/** Makes a {@link Value} of each instruction. ASM's verifier supplies and checks the types. */
final class ValueInterpreter extends Interpreter<Value> {
  /** Longer chains are cut, which bounds the recursion of every later walk. */
  private static final int MAX_DEPTH = 100;

  private final BasicVerifier types = new BasicVerifier();
  private final Barriers barriers;
  private Block block;
  private int fieldEpoch;
  private int elementEpoch;

  ValueInterpreter(Barriers barriers, Block entry) {
    super(Opcodes.ASM9);
    this.barriers = barriers;
    block = entry;
  }

  void enter(Block next) {
    block = next;
    fieldEpoch++;
    elementEpoch++;
  }

  Value unknown() {
    return unknown(BasicValue.UNINITIALIZED_VALUE);
  }

  Value unknown(BasicValue type) {
    return new Value(Value.Kind.UNKNOWN, type, block, List.of());
  }

  Value parameter(Type type, int slot) {
    Value value = new Value(Value.Kind.PARAMETER, types.newValue(type), block, List.of());
    value.slot = slot;
    return value;
  }

  @Override
  public Value newValue(@Nullable Type type) {
    return type == null ? unknown() : unknown(types.newValue(type));
  }

  @Override
  public Value newOperation(AbstractInsnNode instruction) throws AnalyzerException {
    int opcode = instruction.getOpcode();
    Object constant = instruction instanceof LdcInsnNode ldc ? ldc.cst : null;
    if (opcode >= Opcodes.ICONST_M1 && opcode <= Opcodes.ICONST_5) {
      return Value.constant(block, NumberType.INT, opcode - Opcodes.ICONST_0);
    } else if (opcode == Opcodes.LCONST_0 || opcode == Opcodes.LCONST_1) {
      return Value.constant(block, NumberType.LONG, opcode - Opcodes.LCONST_0);
    } else if (instruction instanceof IntInsnNode push) {
      return Value.constant(block, NumberType.INT, push.operand);
    } else if (constant instanceof Integer value) {
      return Value.constant(block, NumberType.INT, value);
    } else if (constant instanceof Long value) {
      return Value.constant(block, NumberType.LONG, value);
    }
    return result(instruction, types.newOperation(instruction), List.of());
  }

  @Override
  public Value copyOperation(AbstractInsnNode instruction, Value value) throws AnalyzerException {
    int opcode = instruction.getOpcode();
    Value copy =
        instruction instanceof VarInsnNode load && opcode <= Opcodes.ALOAD
            ? load(load.var, opcode, value)
            : value;
    types.copyOperation(instruction, copy.basic);
    copy.source().isStored |= opcode >= Opcodes.ISTORE && opcode <= Opcodes.ASTORE;
    return copy;
  }

  private Value load(int slot, int opcode, Value held) {
    Value content = held;
    if (held.basic.getType() == null) {
      BasicValue expected =
          switch (opcode) {
            case Opcodes.ILOAD -> BasicValue.INT_VALUE;
            case Opcodes.LLOAD -> BasicValue.LONG_VALUE;
            case Opcodes.FLOAD -> BasicValue.FLOAT_VALUE;
            case Opcodes.DLOAD -> BasicValue.DOUBLE_VALUE;
            default -> BasicValue.REFERENCE_VALUE;
          };
      content = unknown(expected);
    }
    Value load = new Value(Value.Kind.LOAD, content.basic, block, List.of(content));
    load.slot = slot;
    load.depth = content.depth;
    return load;
  }

  @Override
  public Value unaryOperation(AbstractInsnNode instruction, Value value) throws AnalyzerException {
    if (instruction instanceof IincInsnNode increment) {
      Value old = load(increment.var, Opcodes.ILOAD, value);
      types.unaryOperation(instruction, old.basic);
      return withConstant(Operator.ADD, old, increment.incr);
    }
    BasicValue type = types.unaryOperation(instruction, value.basic);
    return switch (instruction.getOpcode()) {
      case Opcodes.INEG, Opcodes.LNEG -> arithmetic(Operator.NEGATE, type, List.of(value));
      case Opcodes.I2L, Opcodes.L2I -> arithmetic(Operator.CONVERT, type, List.of(value));
      case Opcodes.I2C -> withConstant(Operator.AND, value, 0xFFFF);
      case Opcodes.I2B -> signExtend(value, 24);
      case Opcodes.I2S -> signExtend(value, 16);
      default -> result(instruction, type, List.of(value));
    };
  }

  @Override
  public Value binaryOperation(AbstractInsnNode instruction, Value left, Value right)
      throws AnalyzerException {
    BasicValue type = types.binaryOperation(instruction, left.basic, right.basic);
    Operator operator =
        switch (instruction.getOpcode()) {
          case Opcodes.IADD, Opcodes.LADD -> Operator.ADD;
          case Opcodes.ISUB, Opcodes.LSUB -> Operator.SUBTRACT;
          case Opcodes.IMUL, Opcodes.LMUL -> Operator.MULTIPLY;
          case Opcodes.IAND, Opcodes.LAND -> Operator.AND;
          case Opcodes.IOR, Opcodes.LOR -> Operator.OR;
          case Opcodes.IXOR, Opcodes.LXOR -> Operator.XOR;
          case Opcodes.ISHL, Opcodes.LSHL -> Operator.SHIFT_LEFT;
          case Opcodes.ISHR, Opcodes.LSHR -> Operator.SHIFT_RIGHT;
          case Opcodes.IUSHR, Opcodes.LUSHR -> Operator.SHIFT_RIGHT_UNSIGNED;
          default -> null;
        };
    return operator == null
        ? result(instruction, type, List.of(left, right))
        : arithmetic(operator, type, List.of(left, right));
  }

  @Override
  public Value ternaryOperation(AbstractInsnNode instruction, Value array, Value index, Value value)
      throws AnalyzerException {
    types.ternaryOperation(instruction, array.basic, index.basic, value.basic);
    return result(instruction, null, List.of(array, index, value));
  }

  @Override
  public Value naryOperation(AbstractInsnNode instruction, List<? extends Value> arguments)
      throws AnalyzerException {
    List<BasicValue> argumentTypes = new ArrayList<>();
    for (Value argument : arguments) {
      argumentTypes.add(argument.basic);
    }
    BasicValue type = types.naryOperation(instruction, argumentTypes);
    List<Value> operands = List.copyOf(arguments);
    if (instruction instanceof MethodInsnNode call && call.getOpcode() == Opcodes.INVOKESTATIC) {
      Operator operator = KnownCalls.operator(call);
      if (operator != null) {
        return arithmetic(operator, type, operands);
      }
      long mask = KnownCalls.unsignedMask(call);
      if (mask != 0) {
        boolean widens = type.getSize() == 2;
        Value whole = widens ? arithmetic(Operator.CONVERT, type, operands) : operands.get(0);
        return withConstant(Operator.AND, whole, mask);
      }
    }
    return result(instruction, type, operands);
  }

  @Override
  public void returnOperation(AbstractInsnNode instruction, Value value, Value expected) {
    // The frame has already passed the value to unaryOperation.
  }

  @Override
  public Value merge(Value first, Value second) {
    throw new UnsupportedOperationException("ValueFlow makes the merges");
  }

  private Value signExtend(Value value, int shift) {
    Value atTop = withConstant(Operator.SHIFT_LEFT, value, shift);
    return withConstant(Operator.SHIFT_RIGHT, atTop, shift);
  }

  private Value withConstant(Operator operator, Value left, long right) {
    Value constant = Value.constant(block, left.type(), right);
    return arithmetic(operator, left.basic, List.of(left, constant));
  }

  private Value arithmetic(Operator operator, BasicValue type, List<Value> operands) {
    Value value = add(Value.Kind.ARITHMETIC, type, operands);
    value.operator = operator;
    return value;
  }

  private Value result(
      AbstractInsnNode instruction, @Nullable BasicValue type, List<Value> operands) {
    Value.Kind kind = kindOf(instruction);
    Value value = add(kind, type == null ? BasicValue.UNINITIALIZED_VALUE : type, operands);
    value.instruction = instruction;
    boolean barrier = kind == Value.Kind.CALL || barriers.isBarrier(instruction);
    fieldEpoch += barrier || kind == Value.Kind.FIELD_STORE ? 1 : 0;
    elementEpoch += barrier || kind == Value.Kind.ELEMENT_STORE ? 1 : 0;

    value.epoch = kind == Value.Kind.FIELD ? fieldEpoch : elementEpoch;
    return value;
  }

  private Value add(Value.Kind kind, BasicValue type, List<Value> operands) {
    int depth = 0;
    for (Value operand : operands) {
      depth = Math.max(depth, operand.depth + 1);
    }
    List<Value> kept = operands;
    if (depth > MAX_DEPTH) {
      kept = new ArrayList<>();
      for (Value operand : operands) {
        kept.add(new Value(Value.Kind.UNKNOWN, operand.basic, block, List.of(operand)));
      }
      depth = 0;
    }
    Value value = new Value(kind, type, block, kept);
    value.depth = depth;
    for (Value operand : operands) {
      operand.source().users.add(value);
    }
    block.values.add(value);
    return value;
  }

  private static Value.Kind kindOf(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    if (DivisionKind.of(instruction) != null) {
      return Value.Kind.DIVISION;
    } else if (instruction instanceof MethodInsnNode call) {
      return kindOfCall(call);
    } else if (instruction instanceof JumpInsnNode) {
      return Value.Kind.BRANCH;
    } else if (opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD) {
      return Value.Kind.ELEMENT;
    } else if (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE) {
      return Value.Kind.ELEMENT_STORE;
    }
    return switch (opcode) {
      case Opcodes.GETFIELD, Opcodes.GETSTATIC -> Value.Kind.FIELD;
      case Opcodes.PUTFIELD, Opcodes.PUTSTATIC -> Value.Kind.FIELD_STORE;
      case Opcodes.ARRAYLENGTH -> Value.Kind.LENGTH;
      case Opcodes.LCMP -> Value.Kind.LONG_COMPARISON;
      case Opcodes.INVOKEDYNAMIC,
          Opcodes.NEW,
          Opcodes.NEWARRAY,
          Opcodes.ANEWARRAY,
          Opcodes.MULTIANEWARRAY,
          Opcodes.MONITORENTER,
          Opcodes.MONITOREXIT ->
          Value.Kind.CALL;
      default -> Value.Kind.OTHER;
    };
  }

  private static Value.Kind kindOfCall(MethodInsnNode call) {
    if (KnownCalls.isStringLength(call)) {
      return Value.Kind.LENGTH;
    } else if (KnownCalls.isCharAt(call)) {
      return Value.Kind.ELEMENT;
    }
    return KnownCalls.isCheap(call) ? Value.Kind.OTHER : Value.Kind.CALL;
  }
}
