package io.magicdiv.core.arithmetic;

import java.util.List;

/** The results of a division, exact whenever all the conditions hold. */
public record Formula(List<Condition> conditions, Expr quotient, Expr remainder) {}
