package io.magicdiv.core.strategy;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.loop.LoopModel;
import io.magicdiv.core.loop.SiteFacts;
import java.util.Map;

/** Where a kernel's code goes, and what is known there. */
public interface Placement {
  /** In the loop's own method, where there are no buffers and nothing has been seen. */
  Placement IN_PLACE =
      new Placement() {
        @Override
        public boolean isOutOfLine() {
          return false;
        }

        @Override
        public Map<Expr, Expr> samples(LoopModel model) {
          return Map.of();
        }

        @Override
        public boolean dividesOften() {
          return false;
        }

        @Override
        public boolean getsConstantDivisor(SiteFacts site) {
          return false;
        }
      };

  boolean isOutOfLine();

  /** Returns values that invariants have been seen to have. */
  Map<Expr, Expr> samples(LoopModel model);

  /** Returns whether the loop's conditional divisions have been seen to run often. */
  boolean dividesOften();

  /** Returns whether inlining will show the JIT the site's divisor. */
  boolean getsConstantDivisor(SiteFacts site);
}
