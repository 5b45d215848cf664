import { createPinia } from 'pinia';
import { createApp } from 'vue';
import './styles/tokens.css';
import './styles/base.css';
import './styles/controls.css';
import './styles/layout.css';
import './styles/tables.css';
import AppFrame from './frame/AppFrame.vue';

createApp(AppFrame).use(createPinia()).mount('#app');
