package io.magicdiv.core.ssa;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Which locals may be read before they are written again. It works on slots and instructions alone,
 * so it cannot lose a local whose type or value other analyses have lost.
 */
final class Liveness {
  private final Map<Block, BitSet> liveIn = new HashMap<>();

  /** Finds the reads that can be reached without leaving the blocks, given in reverse postorder. */
  Liveness(List<Block> blocks, Budget budget) {
    for (Block block : blocks) {
      liveIn.put(block, new BitSet());
    }
    boolean grew = true;
    while (grew) {
      grew = false;
      for (int index = blocks.size() - 1; index >= 0; index--) {
        Block block = blocks.get(index);
        budget.spend(1 + block.successors.size() + block.handlers.size());
        BitSet live = atStartOfAny(block.successors);
        live.andNot(block.writtenSlots);
        live.or(block.slotsReadFirst);
        // An exception may come before any of the block's stores.
        live.or(atStartOfAny(block.handlers));
        grew |= !live.equals(liveIn.put(block, live));
      }
    }
  }

  BitSet atStartOfAny(List<Block> blocks) {
    BitSet union = new BitSet();
    for (Block block : blocks) {
      BitSet live = liveIn.get(block);
      if (live != null) {
        union.or(live);
      }
    }
    return union;
  }
}
