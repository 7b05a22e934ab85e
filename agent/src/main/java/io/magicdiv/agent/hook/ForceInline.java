package io.magicdiv.agent.hook;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** The JIT inlines the method whatever its size, depth and profile. */
@Retention(RetentionPolicy.RUNTIME)
@interface ForceInline {}
