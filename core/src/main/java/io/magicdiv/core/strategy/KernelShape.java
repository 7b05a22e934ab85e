package io.magicdiv.core.strategy;

import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.loop.Access;
import io.magicdiv.core.loop.LoopModel;
import io.magicdiv.core.sequence.Reciprocal;
import io.magicdiv.core.target.Costs;
import io.magicdiv.core.target.Jit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One way to run a loop's trips, with its cycles for each and the trips that it needs to pay.
 *
 * @param staysInVectors whether C2 could vectorise the whole trip, were all its indexes the same
 */
record KernelShape(
    KernelTrip trip,
    @Nullable Pass pass,
    @Nullable Strips strips,
    double cost,
    int minTrips,
    boolean staysInVectors) {
  static @Nullable KernelShape scalar(KernelSequences sequences, boolean checked) {
    LoopModel model = sequences.model();
    KernelTrip trip = new KernelTrip(model, sequences, null);
    Pass pass = trip.toPass(checked);
    return pass == null
        ? null
        : new KernelShape(
            trip,
            Disguises.ofScalar(model, pass),
            null,
            TripCosts.scalar(model, withoutChecks(pass)),
            Costs.LONG_TRIPS,
            false);
  }

  static @Nullable KernelShape vector(
      KernelSequences sequences, boolean hasBuffers, boolean checked) {
    LoopModel model = sequences.model();
    int direction = model.exit().step() < 0 ? -1 : 1;
    for (Access load : model.loads()) {
      Integer stride = model.stride(load.index());
      direction = stride != null && Math.abs(stride) == 1 ? stride : direction;
    }
    LaneValues lanes = new LaneValues(model, new Jit(sequences.target()), direction);
    KernelTrip trip = new KernelTrip(model, sequences, lanes);
    Pass pass = trip.toPass(checked);
    if (pass == null || trip.vectorSites.isEmpty()) {
      return null;
    }
    VectorLayout layout = new VectorLayout(model, lanes, direction, pass, trip.inVectors);
    if (trip.sequences.containsValue(Reciprocal.SINGLE) || layout.isOnePass()) {
      return new KernelShape(
          trip,
          forC2(model, pass),
          null,
          TripCosts.vector(model, withoutChecks(pass), sequences.target().vectors()),
          Costs.VECTOR_TRIPS,
          true);
    }
    Strips strips = hasBuffers ? layout.inStrips() : null;
    if (strips == null) {
      return null;
    }
    double cost = strips.tail() == null ? 0 : TripCosts.scalar(model, withoutChecks(strips.tail()));
    for (int index = 0; index < strips.passes().size(); index++) {
      Pass stage = strips.passes().get(index);
      cost += TripCosts.vector(model, stage, sequences.target().vectors()) + Costs.PASS_OVERHEAD;
      strips.passes().set(index, forC2(model, stage));
    }
    cost +=
        (strips.copiesIn().size() + strips.copiesOut().size())
            * 2
            * Costs.vectorAccess(NumberType.LONG, sequences.target().vectors());
    return new KernelShape(
        trip,
        null,
        strips,
        cost,
        strips.hazards().isConstant()
            ? Costs.STRIP_TRIPS * strips.passes().size()
            : Costs.RISKY_TRIPS,
        layout.staysInVectors());
  }

  /** Check mode must choose what it would choose otherwise. */
  private static Pass withoutChecks(Pass pass) {
    return new Pass(
        pass.loads(), pass.guarded(), pass.stops(), List.of(), pass.stores(), pass.assignments());
  }

  boolean isVector() {
    return !trip.vectorSites.isEmpty();
  }

  private static Pass forC2(LoopModel model, Pass vectorPass) {
    return Unrolling.pad(model, Disguises.of(model, vectorPass));
  }
}
