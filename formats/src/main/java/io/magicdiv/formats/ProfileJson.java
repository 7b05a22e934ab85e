package io.magicdiv.formats;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import io.magicdiv.core.profile.DivisorCount;
import io.magicdiv.core.profile.Profile;
import io.magicdiv.core.profile.SiteKey;
import io.magicdiv.core.profile.SiteProfile;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Converts profiles to and from JSON. */
public final class ProfileJson {
  private static final String FORMAT = "magicdiv-profile";
  private static final int VERSION = 1;

  private ProfileJson() {}

  /** Returns the text, with each site on a line of its own so that changes show well in a diff. */
  public static String format(Profile profile) {
    StringJoiner sites = new StringJoiner(",\n    ", "[\n    ", "\n  ]").setEmptyValue("[]");
    profile.sites().forEach(site -> sites.add(format(site).toString()));
    JsonArray unrecorded = new JsonArray();
    profile.unrecorded().forEach(unrecorded::add);
    return """
        {
          "format": "%s",
          "version": %s,
          "sites": %s,
          "unrecorded": %s
        }
        """
        .formatted(FORMAT, VERSION, sites, unrecorded);
  }

  /**
   * Parses a profile.
   *
   * @throws JsonParseException with the cause in one line, if the text is not a whole profile
   */
  public static Profile parse(String text) {
    JsonElement root;
    try {
      root = JsonParser.parseString(text);
    } catch (JsonParseException e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      String detail = String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
      throw new JsonParseException(
          "not valid JSON: " + detail.replaceFirst(".*(?=malformed JSON)", ""), e);
    }
    if (!(root instanceof JsonObject file)
        || !new JsonPrimitive(FORMAT).equals(file.get("format"))) {
      throw new JsonParseException("not a magicdiv profile");
    }
    long version = number(file.get("version"), "version", 1, Integer.MAX_VALUE);
    if (version > VERSION) {
      throw new JsonParseException("profile version " + version + " needs a newer magicdiv");
    }
    List<SiteProfile> sites = new ArrayList<>();
    for (JsonElement site : array(file, "sites")) {
      sites.add(parseSite(object(site, "a site")));
    }
    List<String> unrecorded = new ArrayList<>();
    for (JsonElement name : array(file, "unrecorded")) {
      unrecorded.add(text(name, "unrecorded"));
    }
    return new Profile(sites, unrecorded);
  }

  private static JsonObject format(SiteProfile site) {
    JsonObject json = new JsonObject();
    json.addProperty("class", site.key().className());
    json.addProperty("method", site.key().methodName());
    json.addProperty("descriptor", site.key().descriptor());
    json.addProperty("index", site.key().index());
    json.addProperty("code", site.key().code());
    json.addProperty("executions", site.executions());
    JsonArray divisors = new JsonArray();
    for (DivisorCount entry : site.divisors()) {
      JsonObject divisor = new JsonObject();
      divisor.addProperty("divisor", entry.divisor());
      divisor.addProperty("count", entry.count());
      divisors.add(divisor);
    }
    json.add("divisors", divisors);
    json.addProperty("irregular", site.irregular());
    json.addProperty("dividendBits", site.dividendBits());
    json.addProperty("negativeDividends", site.negativeDividends());
    JsonArray runs = new JsonArray();
    site.loopRuns().forEach(runs::add);
    json.add("loopRuns", runs);
    return json;
  }

  private static SiteProfile parseSite(JsonObject json) {
    SiteKey key =
        new SiteKey(
            text(json.get("class"), "class"),
            text(json.get("method"), "method"),
            text(json.get("descriptor"), "descriptor"),
            (int) number(json.get("index"), "index", 0, Character.MAX_VALUE),
            text(json.get("code"), "code"));
    List<DivisorCount> divisors = new ArrayList<>();
    for (JsonElement element : array(json, "divisors")) {
      JsonObject entry = object(element, "a divisor");
      long divisor = number(entry.get("divisor"), "divisor", Long.MIN_VALUE, Long.MAX_VALUE);
      divisors.add(new DivisorCount(divisor, count(entry.get("count"), "count")));
    }
    List<Long> runs = new ArrayList<>();
    for (JsonElement element : array(json, "loopRuns")) {
      runs.add(count(element, "loopRuns"));
    }
    if (runs.size() != SiteProfile.RUN_LENGTHS.size()) {
      throw damaged("loopRuns", SiteProfile.RUN_LENGTHS.size() + " counts");
    }
    if (!(json.get("negativeDividends") instanceof JsonPrimitive negative
        && negative.isBoolean())) {
      throw damaged("negativeDividends", "true or false");
    }
    return new SiteProfile(
        key,
        number(json.get("executions"), "executions", 1, Long.MAX_VALUE),
        divisors,
        count(json.get("irregular"), "irregular"),
        (int) number(json.get("dividendBits"), "dividendBits", 0, 63),
        negative.getAsBoolean(),
        runs);
  }

  private static long count(@Nullable JsonElement value, String name) {
    return number(value, name, 0, Long.MAX_VALUE);
  }

  private static long number(@Nullable JsonElement value, String name, long min, long max) {
    String expected = "a whole number from " + min + " to " + max;
    if (!(value instanceof JsonPrimitive primitive && primitive.isNumber())) {
      throw damaged(name, expected);
    }
    long number;
    try {
      number = Long.parseLong(primitive.getAsString());
    } catch (NumberFormatException e) {
      throw damaged(name, expected);
    }
    if (number < min || number > max) {
      throw damaged(name, expected);
    }
    return number;
  }

  private static String text(@Nullable JsonElement value, String name) {
    if (value instanceof JsonPrimitive primitive && primitive.isString()) {
      return primitive.getAsString();
    }
    throw damaged(name, "text");
  }

  private static JsonArray array(JsonObject parent, String name) {
    if (parent.get(name) instanceof JsonArray array) {
      return array;
    }
    throw damaged(name, "an array");
  }

  private static JsonObject object(JsonElement value, String name) {
    if (value instanceof JsonObject object) {
      return object;
    }
    throw damaged(name, "an object");
  }

  private static JsonParseException damaged(String name, String expected) {
    return new JsonParseException("damaged profile: " + name + " must be " + expected);
  }
}
