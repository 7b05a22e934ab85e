package io.magicdiv.core.loop;

import static io.magicdiv.core.loop.NotUnderstood.MOVING_ARRAY;
import static io.magicdiv.core.loop.NotUnderstood.NOT_COUNTED;
import static io.magicdiv.core.loop.NotUnderstood.NOT_INTEGER;
import static io.magicdiv.core.loop.NotUnderstood.SAME_ELEMENT;
import static io.magicdiv.core.loop.NotUnderstood.SOME_TRIPS;
import static io.magicdiv.core.loop.NotUnderstood.TOO_LARGE;
import static io.magicdiv.core.loop.NotUnderstood.known;
import static io.magicdiv.core.loop.NotUnderstood.require;
import static java.util.Objects.requireNonNull;

import io.magicdiv.core.expr.Condition;
import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.ssa.Block;
import io.magicdiv.core.ssa.Loop;
import io.magicdiv.core.ssa.SsaMethod;
import io.magicdiv.core.ssa.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * Builds a {@link LoopModel}. Trips are run from it with no guard, so it accounts for every
 * instruction of the loop, and gives up on any that it does not know.
 */
public final class LoopModelBuilder {
  private static final int MAX_VALUES = 160;
  private static final int MAX_DIVISIONS = 8;

  private final MethodFacts method;
  private final SsaMethod ssa;
  private final Loop loop;
  private final Map<Value, Expr> expressions = new HashMap<>();
  private final TreeSizes sizes = new TreeSizes();
  private final Map<Expr, Integer> slots = new LinkedHashMap<>();
  private final Map<Expr, Invariant> invariants = new LinkedHashMap<>();
  private final Map<List<?>, ArrayRef> arrays = new HashMap<>();
  private final Map<List<?>, Access> loads = new LinkedHashMap<>();
  private final List<Access> loadsAfterStores = new ArrayList<>();
  private final List<LoopModel.Quotient> divisions = new ArrayList<>();
  private final Set<ElementType> storedTypes = new HashSet<>();

  /** At the end of each block, what the trip has stored so far, by array and index. */
  private final Map<Block, Map<List<?>, Access>> stores = new HashMap<>();

  private final TripPaths paths;
  private final InvariantReads reads;
  private @Nullable Condition goesOnIf;
  private boolean branches;

  private LoopModelBuilder(MethodFacts method, Loop loop) {
    this.method = method;
    this.ssa = method.ssa();
    this.loop = loop;
    this.reads = new InvariantReads(ssa, loop);
    this.paths = new TripPaths(loop, slots.keySet());
  }

  public static LoopModel build(MethodFacts method, Loop loop) throws NotUnderstood {
    return new LoopModelBuilder(method, loop).build();
  }

  private LoopModel build() throws NotUnderstood {
    require(
        loop.isInnermost() && loop.acceptsPreheader() && !loop.catchesInside(),
        "it holds another loop or a handler, or starts inside an expression");
    int size = 0;
    for (Block block : loop.blocks()) {
      size += block.values().size();
    }
    require(size <= MAX_VALUES, TOO_LARGE);
    ssa.budget().spend(size * size);
    BitSet carried = ssa.carriedLocals(loop);
    List<Value> merges = new ArrayList<>();
    for (Value value : loop.header().values()) {
      if (value.kind() == Value.Kind.MERGE && carried.get(value.slot())) {
        require(value.isInteger(), NOT_INTEGER);
        Expr variable = Expr.input("variable" + value.slot(), value.type());
        expressions.put(value, variable);
        slots.put(variable, value.slot());
        merges.add(value);
        carried.clear(value.slot(), value.slot() + value.type().slots());
      }
    }
    require(carried.isEmpty(), NOT_INTEGER);
    for (Block block : ssa.blocksOf(loop)) {
      interpret(block);
    }
    List<Assignment> variables = new ArrayList<>();
    for (Value merge : merges) {
      variables.add(new Assignment(express(merge), merged(merge)));
    }
    List<Access> varyingLoads = new ArrayList<>();
    for (Access load : loads.values()) {
      if (!invariants.containsKey(load.value())) {
        varyingLoads.add(load);
      }
    }
    return new LoopModel(
        loop,
        variables,
        slots,
        invariants,
        varyingLoads,
        loadsAfterStores,
        divisions,
        List.copyOf(mergedStores(loop.header()).values()),
        LoopExit.of(known(goesOnIf, NOT_COUNTED), invariants, variables),
        branches);
  }

  private void interpret(Block block) throws NotUnderstood {
    stores.put(block, block == loop.header() ? new LinkedHashMap<>() : mergedStores(block));
    for (Value value : block.values()) {
      switch (value.kind()) {
        case MERGE -> {
          // Any other merge may well be dead.
          if (block != loop.header() && value.isInteger() && isKnownOnAllPaths(value)) {
            define(value, merged(value));
          }
        }
        case ARITHMETIC ->
            define(value, Expr.apply(value.operator(), value.type(), operands(value)));
        case DIVISION -> define(value, divide(value));
        case FIELD, LENGTH, ELEMENT -> read(value);
        case ELEMENT_STORE -> store(value);
        case LONG_COMPARISON, BRANCH -> {}
        default -> throw new NotUnderstood(NOT_INTEGER);
      }
    }
    if (block.successors().size() != 1) {
      branch(block);
    }
  }

  private void branch(Block block) throws NotUnderstood {
    Block.Branch branch = known(block.branch(), NOT_INTEGER);
    Condition jumpsIf =
        new Condition(express(branch.left()), branch.jumpsIf(), express(branch.right()));
    paths.addBranch(block, jumpsIf);
    if (loop.blocks().containsAll(block.successors())) {
      branches = true;
    } else {
      require(goesOnIf == null && loop.alwaysRuns(block), "it can end early");
      Block inside = block.successors().get(loop.contains(block.successors().get(0)) ? 0 : 1);
      goesOnIf = new Condition(jumpsIf.left(), block.holdsTowards(branch, inside), jumpsIf.right());
    }
  }

  private Expr divide(Value value) throws NotUnderstood {
    List<Expr> operands = operands(value);
    SiteFacts site = known(method.of(requireNonNull(value.instruction())), NOT_INTEGER);
    Expr divisor = operands.get(1);
    // A bound or an offset such as n / 2.
    if (!site.operation().isCall()
        && divisor.isConstant()
        && divisor.bits() > 0
        && LoopModel.isInvariant(invariants, operands.get(0))) {
      Expr quotient = operands.get(0).over(divisor);
      return site.operation().remainder()
          ? operands.get(0).minus(quotient.times(divisor))
          : quotient;
    }
    require(divisions.size() < MAX_DIVISIONS, TOO_LARGE);
    Expr result = Expr.input("result" + divisions.size(), value.type());
    divisions.add(
        new LoopModel.Quotient(
            site, operands.get(0), divisor, result, !loop.alwaysRuns(value.block())));
    return result;
  }

  private void read(Value value) throws NotUnderstood {
    if (value.kind() == Value.Kind.LENGTH) {
      require(value.opcode() == Opcodes.ARRAYLENGTH, NOT_INTEGER);
      define(value, array(value.operands().get(0)).length());
    } else if (!value.isInteger()) {
      boolean isArray = false;
      for (Value user : value.users()) {
        isArray |= user.kind() != Value.Kind.MERGE && loop.contains(user.block());
      }
      require(isArray, MOVING_ARRAY);
      array(value);
    } else if (value.kind() == Value.Kind.FIELD) {
      define(value, scalar(reads.field(value), value.type()));
    } else {
      define(value, load(value));
    }
  }

  private Expr load(Value value) throws NotUnderstood {
    ElementType type = known(ElementType.of(value.opcode()), NOT_INTEGER);
    ArrayRef array = array(value.operands().get(0));
    Expr index = express(value.operands().get(1));
    List<?> cell = List.of(array, index);
    require(!requireNonNull(stores.get(value.block())).containsKey(cell), SAME_ELEMENT);
    loads.putIfAbsent(
        cell,
        new Access(array, type, index, Expr.input("element" + loads.size(), type.valueType())));
    Access load = requireNonNull(loads.get(cell));
    if (LoopModel.isInvariant(invariants, index)) {
      invariants.put(load.value(), new Invariant.Element(load));
    } else if (storedTypes.contains(type)) {
      loadsAfterStores.add(load);
    }
    return load.value();
  }

  private void store(Value value) throws NotUnderstood {
    ElementType type = known(ElementType.of(value.opcode()), NOT_INTEGER);
    Access store =
        new Access(
            array(value.operands().get(0)),
            type,
            express(value.operands().get(1)),
            express(value.operands().get(2)));
    Map<List<?>, Access> soFar = requireNonNull(stores.get(value.block()));

    require(soFar.put(List.of(store.array(), store.index()), store) == null, SAME_ELEMENT);
    storedTypes.add(type);
  }

  /** Every path must have stored to the same places: the branches only choose the values. */
  private Map<List<?>, Access> mergedStores(Block block) throws NotUnderstood {
    List<Block> predecessors = new ArrayList<>(block.predecessors());
    predecessors.retainAll(loop.blocks());
    Map<List<?>, Access> merged =
        new LinkedHashMap<>(requireNonNull(stores.get(predecessors.get(0))));
    for (Block predecessor : predecessors) {
      require(requireNonNull(stores.get(predecessor)).keySet().equals(merged.keySet()), SOME_TRIPS);
    }
    for (Map.Entry<List<?>, Access> cell : merged.entrySet()) {
      Map<Block, Expr> values = new HashMap<>();
      for (Block predecessor : predecessors) {
        values.put(
            predecessor,
            known(requireNonNull(stores.get(predecessor)).get(cell.getKey()), SOME_TRIPS).value());
      }
      Access store = cell.getValue();
      cell.setValue(
          new Access(
              store.array(),
              store.type(),
              store.index(),
              sizes.bounded(paths.merge(block, values))));
    }
    return merged;
  }

  private boolean isKnownOnAllPaths(Value merge) {
    for (Value operand : merge.operands()) {
      Value source = operand.source();
      if (source.kind() == Value.Kind.UNKNOWN && operand.kind() != Value.Kind.LOAD
          || source.kind() == Value.Kind.MERGE
              && loop.contains(source.block())
              && !expressions.containsKey(source)) {
        return false;
      }
    }
    return true;
  }

  private Expr merged(Value merge) throws NotUnderstood {
    Map<Block, Expr> incoming = new HashMap<>();
    for (int index = 0; index < merge.operands().size(); index++) {
      Block predecessor = merge.block().predecessors().get(index);
      if (loop.contains(predecessor)) {
        incoming.put(predecessor, express(merge.operands().get(index)));
      }
    }
    return sizes.bounded(paths.merge(merge.block(), incoming));
  }

  private List<Expr> operands(Value value) throws NotUnderstood {
    List<Expr> operands = new ArrayList<>();
    for (Value operand : value.operands()) {
      operands.add(express(operand));
    }
    return operands;
  }

  private Expr express(Value copy) throws NotUnderstood {
    Value source = copy.source();
    if (source.kind() == Value.Kind.CONSTANT) {
      return Expr.constant(source.type(), source.constant());
    }
    EarlyRead local = reads.unwrittenLocal(copy);
    return local == null
        ? known(expressions.get(source), NOT_INTEGER)
        : scalar(local, source.type());
  }

  private ArrayRef array(Value copy) throws NotUnderstood {
    Value source = copy.source();
    EarlyRead read = reads.unwrittenLocal(copy);
    if (read == null && source.kind() == Value.Kind.FIELD && source.field().desc.startsWith("[")) {
      read = reads.field(source);
    }
    Access row = null;
    if (read == null) {
      require(source.opcode() == Opcodes.AALOAD && loop.contains(source.block()), MOVING_ARRAY);
      Expr index = express(source.operands().get(1));
      require(LoopModel.isInvariant(invariants, index), MOVING_ARRAY);
      row = new Access(array(source.operands().get(0)), ElementType.REFERENCE, index, index);
    }
    List<?> key =
        row == null ? List.of(requireNonNull(read).path()) : List.of(row.array(), row.index());
    arrays.putIfAbsent(key, new ArrayRef("array" + arrays.size(), read, row));
    ArrayRef array = requireNonNull(arrays.get(key));
    invariants.put(array.length(), new Invariant.Length(array));
    return array;
  }

  private void define(Value value, Expr expression) throws NotUnderstood {
    expressions.put(value, sizes.bounded(expression));
  }

  private Expr scalar(EarlyRead read, NumberType type) {
    Expr input = Expr.input(read.path(), type);
    invariants.put(input, new Invariant.Scalar(read));
    return input;
  }
}
