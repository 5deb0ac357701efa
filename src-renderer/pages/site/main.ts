import '../../styles/index.css';
import { createApp } from 'vue';
import { createRouter, createWebHashHistory } from 'vue-router';
import { keepPlaces } from '../../composables/place.ts';
import BoardView from './BoardView.vue';
import { stayConnected } from './live.ts';
import MessagesView from './MessagesView.vue';
import OpenReportView from './OpenReportView.vue';
import { keepSending } from './outbox.ts';
import ProblemView from './ProblemView.vue';
import ReportView from './ReportView.vue';
import ResultsView from './ResultsView.vue';
import SignInView from './SignInView.vue';
import SiteApp from './SiteApp.vue';
import SubmitView from './SubmitView.vue';
import TrialView from './TrialView.vue';

// These only choose what to draw. What a caller may have is the host's to decide.
const forTeams = { team: true };
const forContestants = { team: true, started: true };

const router = createRouter({
  history: createWebHashHistory(),
  routes: [
    { path: '/join/:code?', component: SignInView, props: true },
    { path: '/problems/:id?', component: ProblemView, props: true, meta: forContestants },
    { path: '/submit/:id?', component: SubmitView, props: true, meta: forContestants },
    { path: '/results', component: ResultsView, meta: forContestants },
    { path: '/results/trial/:id(\\d+)', component: TrialView, props: true, meta: forContestants },
    { path: '/results/:id(\\d+)', component: ReportView, props: true, meta: forContestants },
    { path: '/leaderboard', component: BoardView },
    { path: '/leaderboard/:id(\\d+)', component: OpenReportView, props: true },
    { path: '/messages', component: MessagesView, meta: forTeams },
    { path: '/:unknown(.*)', redirect: '/problems' },
  ],
});

keepPlaces(router);
stayConnected();
void keepSending();
createApp(SiteApp).use(router).mount('#app');
