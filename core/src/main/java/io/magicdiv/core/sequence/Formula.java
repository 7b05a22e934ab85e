package io.magicdiv.core.sequence;

import io.magicdiv.core.expr.Condition;
import io.magicdiv.core.expr.Expr;
import java.util.List;

/** The results of a division, exact whenever all the conditions hold. */
public record Formula(List<Condition> conditions, Expr quotient, Expr remainder) {}
