import { formatNumber } from '../../../src-shared/format.ts';
import { Bitmap, pixelOf } from '../bitmap.ts';
import { dot, fillBox, line, stroke, strokeBox } from '../paint.ts';
import { mix, type Palette } from '../palette.ts';
import type { Brush, Pane, Scene, View } from '../viewer.ts';
import { LaneChart } from './lane-chart.ts';
import { describeMove } from './moves.ts';
import { Kind, type MazeTrace } from './trace.ts';

/** More lines than this between the lanes would hide them. */
const maxMessages = 300;

function kindColours(palette: Palette): string[] {
  const colours = [];
  colours[Kind.none] = palette.fault;
  colours[Kind.ask] = colours[Kind.repeat] = mix(palette.paper, palette.found, 0.2);
  colours[Kind.send] = palette.current;
  colours[Kind.receive] = mix(palette.paper, palette.found, 0.75);
  colours[Kind.poll] = mix(palette.paper, palette.waste, 0.7);
  colours[Kind.claim] = palette.ink;
  colours[Kind.halt] = palette.fog;
  return colours;
}

/** A lane for each agent, with what it did in each round, and its messages as lines between the lanes. */
export function lanesPane(trace: MazeTrace): Pane {
  const { agents } = trace.test;
  const last = trace.turns.length - 1;
  const rounds = trace.roundAt(last);
  const bitmap = new Bitmap();
  const chartOf = (view: View, step: number): LaneChart => new LaneChart(view, agents, rounds, trace.roundAt(step));

  /** Shows the rounds up to the step. When they are thinner than a pixel, only every so many is looked at. */
  function drawMoves(brush: Brush, chart: LaneChart, { step, palette }: Scene, density: number): void {
    const stride = Math.ceil(1 / chart.pitch);
    const first = chart.first - ((chart.first - 1) % stride);
    const count = Math.ceil((Math.min(chart.last, trace.roundAt(step)) - first + 1) / stride);
    if (count <= 0) return;
    const colours = kindColours(palette).map(pixelOf);
    const pixels = (chart.upright ? bitmap.pixels(agents, count) : bitmap.pixels(count, agents)).fill(0);
    for (let index = 0; index < count; index++) {
      const round = first + index * stride;
      const end = Math.min(step + 1, trace.stepFrom(round + 1));
      for (let at = trace.stepFrom(round); at < end; at++) {
        if (trace.turns[at] === trace.turns[at - 1]) continue;
        const agent = trace.agentAt(at);
        pixels[chart.upright ? index * agents + agent : agent * count + index] = colours[trace.kindOf[at]];
      }
    }
    bitmap.draw(brush, chart.boxOf(first, 0, count * stride, agents), density);
  }

  function drawMessages(brush: Brush, chart: LaneChart, { step, agent, palette }: Scene): void {
    if (chart.pitch < 0.5) return;
    const oldest = trace.stepFrom(chart.first);
    brush.beginPath();
    let drawn = 0;
    for (let at = Math.min(step, trace.stepFrom(chart.last + 1)); at >= oldest && drawn < maxMessages; at--) {
      if (trace.kindOf[at] !== Kind.receive) continue;
      if (agent !== null && trace.agentAt(at) !== agent && trace.peers[at] !== agent) continue;
      const [from, to] = [
        chart.centre(trace.subjects[at], trace.peers[at]),
        chart.centre(trace.roundAt(at), trace.agentAt(at)),
      ];
      brush.moveTo(from.x, from.y);
      brush.lineTo(to.x, to.y);
      drawn++;
    }
    stroke(brush, `${palette.ink}${drawn > 60 ? '40' : 'a0'}`, 1);
  }

  function drawCurrent(brush: Brush, chart: LaneChart, { step, palette }: Scene): void {
    const round = trace.roundAt(step);
    if (round === 0) return;
    const [kind, agent] = [trace.kindOf[step], trace.agentAt(step)];
    strokeBox(brush, chart.boxOf(round, agent), palette.ink, 1.5);
    if (kind !== Kind.send && kind !== Kind.receive) return;
    const peer = chart.centre(kind === Kind.send ? round + 1 : trace.subjects[step], trace.peers[step]);
    line(brush, [chart.centre(round, agent), peer], palette.ink, 2);
    dot(brush, peer, 3, palette.ink);
  }

  return {
    label: 'Agents, round by round',
    zoom: (view) => chartOf(view, 0).zoom,
    legend({ palette }) {
      const colours = kindColours(palette);
      const labels = { ask: 'Asking', send: 'Sending', receive: 'Receiving', poll: 'Polling in vain', halt: 'Halted' };
      return Object.entries(labels).map(([kind, label]) => ({
        label,
        colours: [colours[Kind[kind as keyof typeof labels]]],
      }));
    },
    draw(brush, view, scene) {
      const { step, palette } = scene;
      const chart = chartOf(view, step);
      const round = trace.roundAt(step);
      trace.haltedAt.forEach((haltedAt, agent) => {
        if (haltedAt > step) return;
        const since = trace.roundAt(haltedAt);
        fillBox(brush, chart.boxOf(since, agent, round - since + 1), palette.fog);
      });
      drawMoves(brush, chart, scene, view.density);
      chart.drawLanes(brush, palette, scene.agent);
      drawMessages(brush, chart, scene);
      drawCurrent(brush, chart, scene);
      chart.drawRulers(brush, palette, scene.agent);
    },
    probe(point, view, { step }) {
      const chart = chartOf(view, step);
      const place = chart.placeAt(point);
      if (!place || place.round > trace.roundAt(step)) return null;
      const { round, agent } = place;
      const at = Math.min(last, trace.stepFrom(round, agent));
      const played = trace.roundAt(at) === round && trace.agentAt(at) === agent;
      const move = played
        ? (describeMove(trace, at) ?? 'breaks a rule')
        : trace.haltedAt[agent] <= at
          ? 'has halted'
          : 'has no turn';
      return {
        lines: [`Round ${formatNumber(round)}`, `Agent ${agent} ${move}`],
        box: chart.boxOf(round, agent),
        step: at,
      };
    },
  };
}
