package io.magicdiv.agent.jdk;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** The JIT takes the field, or an element of its arrays, for a constant once it is set. */
@Retention(RetentionPolicy.RUNTIME)
public @interface Stable {}
