package io.magicdiv.core.ssa;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Operator;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.analysis.BasicValue;

/** What one instruction or one merge of control flow yields, in static single assignment form. */
public final class Value implements org.objectweb.asm.tree.analysis.Value {
  /** What makes a value. */
  public enum Kind {
    CONSTANT,
    PARAMETER,
    /** A read of a local, whose operand is what the local holds. */
    LOAD,
    /** A local or stack entry that differs between predecessors; one operand for each. */
    MERGE,
    /** Integer arithmetic that cannot throw. */
    ARITHMETIC,
    DIVISION,
    /** A read of a field; a static one has no operand. */
    FIELD,
    /** The length of an array or a string. */
    LENGTH,
    /** A read of an array element or of a string's character. */
    ELEMENT,
    FIELD_STORE,
    ELEMENT_STORE,
    LONG_COMPARISON,
    BRANCH,
    /** A call, allocation or lock: anything that may take long or write memory. */
    CALL,
    /** Any other instruction. */
    OTHER,
    /** Contents of a local that the analysis has lost track of. */
    UNKNOWN
  }

  final Kind kind;
  final BasicValue basic;
  final Block block;
  final List<Value> operands;

  /** The values that take this one as an operand, directly or through a local. */
  final List<Value> users = new ArrayList<>(0);

  private final Value source;

  /** Whether a local ever holds it. If so, {@link #users} may lack those beyond a handler. */
  boolean isStored;

  @Nullable AbstractInsnNode instruction;
  Operator operator = Operator.INPUT;
  long constant;
  int slot = -1;

  /** For a memory read, a number that changes whenever a second read might have to differ. */
  int epoch;

  /** The longest chain of operands down to a merge or a leaf. */
  int depth;

  Value(Kind kind, BasicValue basic, Block block, List<Value> operands) {
    this.kind = kind;
    this.basic = basic;
    this.block = block;
    this.operands = operands;
    this.source = kind == Kind.LOAD ? operands.get(0).source : this;
  }

  static Value constant(Block block, NumberType type, long constant) {
    Value value = new Value(Kind.CONSTANT, basicOf(type), block, List.of());
    value.constant = constant;
    return value;
  }

  static BasicValue basicOf(NumberType type) {
    return type == NumberType.INT ? BasicValue.INT_VALUE : BasicValue.LONG_VALUE;
  }

  @Override
  public int getSize() {
    return basic.getSize();
  }

  public boolean isInteger() {
    return basic.equals(BasicValue.INT_VALUE) || basic.equals(BasicValue.LONG_VALUE);
  }

  /** Returns the type of an integer value. */
  public NumberType type() {
    return getSize() == 1 ? NumberType.INT : NumberType.LONG;
  }

  public int opcode() {
    return instruction == null ? Opcodes.NOP : instruction.getOpcode();
  }

  public FieldInsnNode field() {
    return (FieldInsnNode) requireNonNull(instruction);
  }

  public DivisionKind operation() {
    return requireNonNull(DivisionKind.of(requireNonNull(instruction)));
  }

  /** Returns the value behind any copies through locals. */
  public Value source() {
    return source;
  }

  /** Returns the source of an operand. */
  public Value operand(int index) {
    return operands.get(index).source();
  }

  public boolean is(Operator arithmetic) {
    return kind == Kind.ARITHMETIC && operator == arithmetic;
  }

  public boolean isMergeAt(Loop loop) {
    return kind == Kind.MERGE && block == loop.header;
  }

  /** Returns whether one instruction takes this value from the stack, and nothing else sees it. */
  boolean isUsedOnce() {
    return users.size() == 1 && !isStored;
  }

  public Kind kind() {
    return kind;
  }

  public Block block() {
    return block;
  }

  public List<Value> operands() {
    return operands;
  }

  public List<Value> users() {
    return users;
  }

  public @Nullable AbstractInsnNode instruction() {
    return instruction;
  }

  public Operator operator() {
    return operator;
  }

  public long constant() {
    return constant;
  }

  public int slot() {
    return slot;
  }

  /**
   * Returns the slots of the parameters that this is computed from, or null if it needs anything
   * else but literals.
   */
  public @Nullable BitSet parameterSlots() {
    BitSet slots = new BitSet();
    return source.addParameterSlots(slots, 4) ? slots : null;
  }

  private boolean addParameterSlots(BitSet slots, int depthLeft) {
    if (kind == Kind.PARAMETER) {
      slots.set(slot);
    }
    boolean known =
        kind == Kind.PARAMETER || kind == Kind.CONSTANT || kind == Kind.ARITHMETIC && depthLeft > 0;
    for (int index = 0; known && index < operands.size(); index++) {
      known = operand(index).addParameterSlots(slots, depthLeft - 1);
    }
    return known;
  }
}
