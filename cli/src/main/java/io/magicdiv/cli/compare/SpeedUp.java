package io.magicdiv.cli.compare;

import java.util.Arrays;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/** The geometric mean of the pairs' ratios of wall time, with its confidence interval. */
record SpeedUp(double mean, double low, double high) {
  /**
   * High, as a user may well try many commands, and should be told of no gain that is not there.
   */
  static final double CONFIDENCE = 0.99;

  /** Applies Student's t to the ratios' logarithms. */
  static SpeedUp of(double[] ratios) {
    SummaryStatistics logs = new SummaryStatistics();
    Arrays.stream(ratios).map(Math::log).forEach(logs::addValue);
    double margin =
        new TDistribution(ratios.length - 1).inverseCumulativeProbability((1 + CONFIDENCE) / 2)
            * logs.getStandardDeviation()
            / Math.sqrt(ratios.length);
    return new SpeedUp(
        Math.exp(logs.getMean()),
        Math.exp(logs.getMean() - margin),
        Math.exp(logs.getMean() + margin));
  }
}
