package io.magicdiv.agent.jdk;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Stack traces leave the method out. */
@Retention(RetentionPolicy.RUNTIME)
public @interface Hidden {}
