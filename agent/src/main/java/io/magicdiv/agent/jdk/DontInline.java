package io.magicdiv.agent.jdk;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** The JIT never inlines the method. */
@Retention(RetentionPolicy.RUNTIME)
public @interface DontInline {}
