// Find the way: agent 0 searches depth first, and the others halt. Can they share the work, and tell what they find?
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayDeque;

public class Main {
    // Rooms are two cells apart, with a door between them. The last move listed is followed first.
    static final char[] LETTER = {'U', 'L', 'D', 'R'};
    static final int[] DOWN = {-1, 0, 1, 0}, RIGHT = {0, -1, 0, 1};
    static final BufferedReader in = new BufferedReader(new InputStreamReader(System.in));

    static void send(String command) {
        System.out.println(command);
        // Without this the judge may never see the command.
        System.out.flush();
    }

    static boolean isOpen(int row, int column) throws IOException {
        send("? " + row + " " + column);
        return in.readLine().equals("1");
    }

    public static void main(String[] args) throws IOException {
        // The size, the number of agents, this agent's ID, and the longest message.
        String[] opening = in.readLine().split(" ");
        int n = Integer.parseInt(opening[0]), me = Integer.parseInt(opening[2]);
        if (me != 0) {
            send("halt");
            return;
        }

        Integer[][] reachedBy = new Integer[n + 1][n + 1];
        ArrayDeque<int[]> stack = new ArrayDeque<>();
        reachedBy[1][1] = 0;
        stack.push(new int[] {1, 1});
        while (reachedBy[n][n] == null) {
            int[] room = stack.pop();
            for (int move = 0; move < 4; move++) {
                int r = room[0] + 2 * DOWN[move], c = room[1] + 2 * RIGHT[move];
                if (r < 1 || c < 1 || r > n || c > n || reachedBy[r][c] != null) continue;
                if (!isOpen(room[0] + DOWN[move], room[1] + RIGHT[move])) continue;
                reachedBy[r][c] = move;
                stack.push(new int[] {r, c});
            }
        }

        StringBuilder backwards = new StringBuilder();
        for (int row = n, column = n; row > 1 || column > 1;) {
            int move = reachedBy[row][column];
            backwards.append(LETTER[move]).append(LETTER[move]);
            row -= 2 * DOWN[move];
            column -= 2 * RIGHT[move];
        }
        send("! " + backwards.reverse());
    }
}
