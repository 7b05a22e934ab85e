package io.magicdiv.core.strategy;

/** A strategy's answer for a site. */
public sealed interface Proposal permits Plan, Reason {}
