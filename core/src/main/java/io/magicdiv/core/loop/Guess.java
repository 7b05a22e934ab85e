package io.magicdiv.core.loop;

import io.magicdiv.core.expr.Expr;

/**
 * What a value inside a loop probably is, computed in front of it. Code may rely on it only after
 * comparing it with the value itself.
 *
 * @param source says how to fetch the expression's inputs
 */
public record Guess(Expr likelyValue, EarlyValues source) {}
