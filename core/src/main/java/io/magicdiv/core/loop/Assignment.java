package io.magicdiv.core.loop;

import io.magicdiv.core.expr.Expr;

/**
 * Gives a variable, which is an input of the graphs, a new value. Assignments in a list happen at
 * once.
 */
public record Assignment(Expr variable, Expr value) {}
