package io.magicdiv.agent.jdk;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** The JIT inlines the method whatever its size, depth and profile. */
@Retention(RetentionPolicy.RUNTIME)
public @interface ForceInline {}
