package io.magicdiv.bench.work;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** A whole engine: H2 groups the rows of a table by a quotient, as often as the argument says. */
public final class GroupBy {
  private GroupBy() {}

  public static void main(String[] args) throws SQLException {
    long checksum = 0;
    try (Connection database = DriverManager.getConnection("jdbc:h2:mem:");
        Statement statement = database.createStatement()) {
      statement.execute(
          "CREATE TABLE events AS SELECT x * 7919 AS millis, x * 31 AS id FROM SYSTEM_RANGE(1, 200000)");
      for (int query = 0; query < Integer.parseInt(args[0]); query++) {
        // H2 would remember the result of an equal query.
        try (ResultSet rows =
            statement.executeQuery(
                "SELECT millis / 3600000, SUM(MOD(id + "
                    + query
                    + ", 1009)) FROM events GROUP BY millis / 3600000")) {
          while (rows.next()) {
            checksum = checksum * 31 + rows.getLong(2);
          }
        }
      }
    }
    System.out.println(checksum);
  }
}
