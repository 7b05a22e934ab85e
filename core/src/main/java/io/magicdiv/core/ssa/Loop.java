package io.magicdiv.core.ssa;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A natural loop: a header and the blocks that can reach it again without leaving. */
public final class Loop {
  final Block header;
  final Set<Block> blocks = new LinkedHashSet<>();
  final List<Block> latches = new ArrayList<>();
  final BitSet writtenSlots = new BitSet();
  @Nullable Loop parent;
  boolean isInnermost = true;
  boolean startsWithEmptyStack = true;

  Loop(Block header) {
    this.header = header;
  }

  public Block header() {
    return header;
  }

  public Set<Block> blocks() {
    return blocks;
  }

  public @Nullable Loop parent() {
    return parent;
  }

  public boolean contains(Block block) {
    return blocks.contains(block);
  }

  /**
   * Returns whether code can be put where it runs once on each entry. It would share the header's
   * exception handlers, so none of those may lead back into the loop.
   */
  public boolean acceptsPreheader() {
    return startsWithEmptyStack
        && !header.isHandler
        && Collections.disjoint(blocks, header.handlers);
  }

  /** Returns whether every trip that goes round again has run the block. */
  public boolean alwaysRuns(Block block) {
    for (Block latch : latches) {
      if (!block.dominates(latch)) {
        return false;
      }
    }
    return true;
  }

  public List<Block> latches() {
    return latches;
  }

  public boolean writes(int slot) {
    return writtenSlots.get(slot);
  }

  public boolean isInnermost() {
    return isInnermost;
  }

  /** Returns whether an exception can lead from the loop back into it. */
  public boolean catchesInside() {
    for (Block block : blocks) {
      if (block.isHandler) {
        return true;
      }
    }
    return false;
  }
}
