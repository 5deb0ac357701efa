// Reconstruct the graph, one pair at a time, in about 15,000 questions. Can edges that you know save questions?
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

public class Main {
    static final int N = 100;
    static final Map<String, Integer> known = new HashMap<>();
    static final BufferedReader in = new BufferedReader(new InputStreamReader(System.in));

    static void send(String command) {
        System.out.println(command);
        // Without this the judge may never see the command.
        System.out.flush();
    }

    static int ask(int... triple) throws IOException {
        Arrays.sort(triple);
        String question = "? " + triple[0] + " " + triple[1] + " " + triple[2];
        if (!known.containsKey(question)) {
            send(question);
            known.put(question, Integer.parseInt(in.readLine()));
        }
        return known.get(question);
    }

    // Take any three other vertices. Of the triangles among the five, the three with both a and b count the edge
    // ab three times, and all else that they count can be taken away with the other seven.
    static int edge(int a, int b) throws IOException {
        int[] others = new int[3];
        for (int v = 1, found = 0; found < 3; v++)
            if (v != a && v != b) others[found++] = v;
        int c = others[0], d = others[1], e = others[2];
        int both = ask(a, b, c) + ask(a, b, d) + ask(a, b, e), one = 0;
        for (int v : new int[] {a, b}) one += ask(v, c, d) + ask(v, c, e) + ask(v, d, e);
        return (both - one / 2 + ask(c, d, e)) / 3;
    }

    public static void main(String[] args) throws IOException {
        StringBuilder claim = new StringBuilder("!");
        for (int a = 1; a <= N; a++) {
            claim.append('\n');
            for (int b = 1; b <= N; b++) claim.append(a == b ? 0 : edge(a, b));
        }
        send(claim.toString());
    }
}
