import { createApp, markRaw } from 'vue';
import { decodeReplay } from '../../../src-shared/replay/codec.ts';
import { fromBase64, pageData } from '../../page-data.ts';
import '../../styles/index.css';
import ReplayPage from './ReplayPage.vue';

const [replay, other] = pageData<string[]>().map((packed) => markRaw(decodeReplay(fromBase64(packed))));
createApp(ReplayPage, { replay, other }).mount('#app');
