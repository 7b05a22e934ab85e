package io.magicdiv.agent.runtime;

import io.magicdiv.agent.jdk.ForceInline;
import io.magicdiv.agent.jdk.Hidden;
import io.magicdiv.agent.jdk.Stable;
import java.util.List;

/**
 * Compares with up to four divisors, which C2 compiles in. Any other leaves compiled code, and
 * rings.
 */
public final class Constant extends Form {
  @Stable private final Miss miss;
  @Stable private final Link first;
  @Stable private final Link second;
  @Stable private final Link third;
  @Stable private final Link fourth;

  /** Is 1 if every sequence takes any dividend, and 2 if one takes no negative one. */
  @Stable private final int dividends;

  @Stable private final int[] signs = Intrinsics.alwaysTrue();

  /** Creates the form for one to four divisors, each with its sequence. */
  public Constant(Site site, List<Long> divisors, List<Divider> dividers, boolean takesNegatives) {
    Link[] links = new Link[4];
    for (int index = 0; index < links.length; index++) {
      links[index] =
          index < divisors.size()
              ? new Link(dividers.get(index), divisors.get(index), index == divisors.size() - 1)
              : Link.NONE;
    }
    miss = new Miss(site);
    first = links[0];
    second = links[1];
    third = links[2];
    fourth = links[3];
    dividends = takesNegatives ? 1 : 2;
  }

  public boolean hasMissed() {
    return miss.happened;
  }

  /** The chain is written out, since C2 inlines a method into itself only once. */
  @Hidden
  @ForceInline
  @Override
  long divide(long x, long d, int code) {
    if (dividends == 2 && !Intrinsics.expect(x >= 0, signs)) {
      return miss.divide(x, d, code);
    } else if (Intrinsics.expect(first.row.serves(d, code), first.matches)) {
      return first.divide(x);
    } else if (second != Link.NONE
        && Intrinsics.expect(second.row.serves(d, code), second.matches)) {
      return second.divide(x);
    } else if (third != Link.NONE && Intrinsics.expect(third.row.serves(d, code), third.matches)) {
      return third.divide(x);
    } else if (fourth != Link.NONE
        && Intrinsics.expect(fourth.row.serves(d, code), fourth.matches)) {
      return fourth.divide(x);
    }
    return miss.divide(x, d, code);
  }

  @SuppressWarnings("NullAway")
  private static final class Link {
    static final Link NONE = new Link();

    @Stable final Divider divider;
    @Stable final Row row;
    @Stable final int[] matches;

    private Link() {
      divider = null;
      row = null;
      matches = null;
    }

    Link(Divider divider, long divisor, boolean isLast) {
      this.divider = divider;
      this.row = new Row(divider, divisor);
      this.matches = isLast ? Intrinsics.alwaysTrue() : Intrinsics.evenOdds();
    }

    @Hidden
    @ForceInline
    long divide(long x) {
      return divider.divide(x, row.divisor, row.first, row.second, row.third);
    }
  }

  private static final class Miss extends Form {
    private final Site site;
    volatile boolean happened;

    Miss(Site site) {
      this.site = site;
    }

    @Hidden
    @ForceInline
    @Override
    long divide(long x, long d, int code) {
      if (!Intrinsics.isConstant(this)) {
        site.see(x, d);
        happened = true;
        Bell.ring(site.number);
      }
      return Operations.asWritten(x, d, code);
    }
  }
}
