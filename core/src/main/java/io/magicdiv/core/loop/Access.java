package io.magicdiv.core.loop;

import io.magicdiv.core.expr.Expr;

/**
 * A load or a store of an array element.
 *
 * @param value what is stored, or the input that stands for what is loaded
 */
public record Access(ArrayRef array, ElementType type, Expr index, Expr value) {}
